import { type ReactElement, useMemo } from 'react';
import { readJson } from '../../../core/json/parse.ts';
import { pretty } from '../../../core/json/stringify.ts';
import { asArray, asObject, asString, type Json, type JsonObject } from '../../../core/json/value.ts';
import type { Run } from '../../../core/run/run.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Simulated } from '../result/Simulated.tsx';

type Part = { label?: string; text: string; isJson?: boolean };
type Turn = { isModel: boolean; parts: Part[] };

const blocksOf = (content: Json | undefined): JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);

const textPart = (text: string): Part => ({ text, isJson: readJson(text) instanceof Object });

function partOf(block: JsonObject, toolNames: Map<Json | undefined, Json | undefined>): Part {
  switch (block.type) {
    case 'text':
      return textPart(asString(block.text) ?? '');
    case 'thinking':
    case 'redacted_thinking':
      return { label: 'Thinking', text: asString(block.thinking) ?? '' };
    case 'tool_use':
    case 'server_tool_use':
      return { label: `Call to ${block.name}`, text: pretty(block.input), isJson: true };
    case 'tool_result':
      return {
        label: `Result of ${toolNames.get(block.tool_use_id) ?? 'a tool'}`,
        ...textPart(asString(block.content) ?? pretty(block.content ?? '')),
      };
    default:
      return { label: `A block of type ${block.type}`, text: '' };
  }
}

function turnsOf({ request, diagnosis: { content } }: Run): Turn[] {
  const sent = asArray(asObject(readJson(request)).messages).map(asObject);
  const messages = content ? [...sent, { role: 'assistant', content: readJson(content) }] : sent;
  const toolNames = new Map(messages.flatMap((message) => blocksOf(message.content)).map(({ id, name }) => [id, name]));
  return messages.map((message) => ({
    isModel: message.role === 'assistant',
    parts: blocksOf(message.content).map((block) => partOf(block, toolNames)),
  }));
}

/** The messages of a run's request, and then its reply, as the model read and wrote them. */
export function Conversation({ run }: { run: Run }): ReactElement {
  const turns = useMemo(() => turnsOf(run), [run]);
  return (
    <Scroller label="Conversation">
      {run.reply.simulated && <Simulated />}
      <ol className="space-y-2">
        {[...turns.entries()].map(([number, { isModel, parts }]) => (
          <li key={number} className={`flex gap-3 rounded-lg border p-2.5 ${isModel ? '' : 'bg-canvas'}`}>
            <span className="caption w-12 shrink-0 pt-0.5">{isModel ? 'Model' : 'User'}</span>
            <div className="min-w-0 flex-1 space-y-2">
              {[...parts.entries()].map(([index, { label, text, isJson }]) => (
                <div key={index}>
                  {label && <p className="font-medium">{label}</p>}
                  {text && <CodeView plain={!isJson} text={text} />}
                </div>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {!run.diagnosis.content && (
        <p className="text-muted">The last turn did not finish. The partial reply is in the Raw tab.</p>
      )}
    </Scroller>
  );
}

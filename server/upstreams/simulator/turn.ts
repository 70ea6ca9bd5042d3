import { findModel } from '../../../core/api/models.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asObject, type Json } from '../../../core/json/value.ts';
import { idFor, type ParsedRequest, type Tool } from './request.ts';
import { sampleValue } from './values/sample.ts';

/** `text` is what the model wrote: for a tool call, the JSON of its input. */
export type Block =
  | { type: 'thinking' | 'text'; text: string }
  | { type: 'tool_use' | 'server_tool_use'; text: string; id: string; name: string };

/** What the model says, before it takes a wire format. */
export type Turn = { blocks: Block[]; stopReason: string; stopSequence?: string; stopDetails?: Json };

const THOUGHT = 'No model read this prompt.';
const PROSE =
  'This reply is simulated: no model read your prompt. Add an output schema to get a sample value, or connect Vertex AI to get a real answer.';

function followsToolResults({ fields }: ParsedRequest): boolean {
  const lastUserTurn = asArray(fields.messages).findLast((message) => asObject(message).role === 'user');
  return asArray(asObject(lastUserTurn).content).some((block) => asObject(block).type === 'tool_result');
}

export function thinking(request: ParsedRequest): Block[] {
  const { type = findModel(request.model)?.thinksByDefault ? 'adaptive' : 'disabled' } = asObject(
    request.fields.thinking,
  );
  const thinks = type === 'between_tools' ? followsToolResults(request) : type !== 'disabled';
  return thinks ? [{ type: 'thinking', text: THOUGHT }] : [];
}

export function sample({ digest }: ParsedRequest, schema: Json, variant = 0): Json {
  return sampleValue(schema, digest.readUInt32BE(0) + variant);
}

export function textTurn(request: ParsedRequest, text: string): Turn {
  return { blocks: [...thinking(request), { type: 'text', text }], stopReason: 'end_turn' };
}

export function finalAnswer(request: ParsedRequest): Turn {
  return textTurn(request, request.schema === undefined ? PROSE : stringify(sample(request, request.schema)));
}

export function toolCalls(request: ParsedRequest, tools: Tool[]): Turn {
  const calls = tools.map(
    ({ name, schema }, index): Block => ({
      type: 'tool_use',
      id: idFor(request, 'toolu', index),
      name,
      text: stringify(asObject(sample(request, schema, index))),
    }),
  );
  return { blocks: [...thinking(request), ...calls], stopReason: 'tool_use' };
}

/** The API pauses a turn only while a server tool runs, so a paused turn ends with a call to one. */
export function pausedTurn(request: ParsedRequest): Turn {
  const text = stringify({ query: 'simulated search' });
  const search: Block = { type: 'server_tool_use', id: idFor(request, 'srvtoolu'), name: 'web_search', text };
  return { blocks: [...thinking(request), search], stopReason: 'pause_turn' };
}

function chosenTool(request: ParsedRequest): Tool | undefined {
  const { type, name } = asObject(request.fields.tool_choice);
  if (type === 'tool') return request.tools.find((tool) => tool.name === name);
  if (type === 'none' || (type !== 'any' && followsToolResults(request))) return undefined;
  // A model that must call a tool in every turn moves on to one that it has not called, so that a case can end.
  const called = asArray(request.fields.messages).flatMap((message) =>
    asArray(asObject(message).content).map((block) => asObject(block).name),
  );
  return (type === 'any' && request.tools.find((tool) => !called.includes(tool.name))) || request.tools[0];
}

export function defaultTurn(request: ParsedRequest): Turn {
  const tool = chosenTool(request);
  return tool ? toolCalls(request, [tool]) : finalAnswer(request);
}

import { CornerDownLeft, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ToolResult } from '../../../core/draft/conversation.ts';
import type { ToolCall } from '../../../core/reply/diagnosis.ts';
import type { Run } from '../../../core/run/run.ts';
import { keepTypedResult, useDraft } from '../../state/draft.ts';
import { resultsFor } from '../../state/tool-results.ts';
import { Button } from '../../ui/Button.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { TextArea, Toggle } from '../../ui/controls.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { ValueTree } from '../answer/ValueTree.tsx';
import { indexOfCall } from '../sources/tracer.ts';
import { sendResults } from './remedies.ts';

export function ToolCalls({ run, calls }: { run: Run; calls: ToolCall[] }): ReactElement {
  const tools = useDraft(({ draft }) => draft.tools);
  const kept = useDraft(({ typedResults }) => typedResults);
  const { places, typed, results } = resultsFor(run, calls, tools, kept);
  const canAnswer = run.diagnosis.content !== undefined;
  const validTone = run.reply.simulated && !run.reply.sample ? 'hint' : 'good';
  function edit(index: number, change: Partial<ToolResult>): void {
    const { text, isError } = { ...(results[index] as ToolResult), ...change };
    keepTypedResult({ place: places[index] as string, input: (calls[index] as ToolCall).json, text, isError });
  }
  return (
    <form
      className="space-y-3 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (canAnswer) sendResults(run, results);
      }}
    >
      {calls.map((call, index) => (
        <section key={call.id} aria-label={`Call to ${call.name}`} className="overflow-hidden rounded-lg border">
          <header className="flex items-center gap-2 border-b bg-canvas py-0.5 pr-0.5 pl-3">
            <Wrench className="text-muted" />
            <h4 className="mr-auto truncate font-medium font-mono">{call.name}</h4>
            <ToneIcon tone={!canAnswer ? 'warning' : call.violations.length > 0 ? 'error' : validTone} />
            <span className="shrink-0 text-muted text-xs">
              {!canAnswer ? 'Unfinished turn' : call.violations.length > 0 ? 'Invalid input' : 'Valid input'}
            </span>
            <CopyButton text={call.json} label="Copy the input" />
          </header>
          <ValueTree answer={call} index={indexOfCall(run.diagnosis, index)} className="max-h-72" />
          {canAnswer && (
            <div className="flex items-start gap-2 border-t p-2">
              <TextArea
                aria-label={`Result of ${call.name}`}
                placeholder="What the tool returned"
                value={results[index]?.text}
                onChange={(text) => edit(index, { text })}
              />
              <Toggle checked={results[index]?.isError ?? false} onChange={(isError) => edit(index, { isError })}>
                Error
              </Toggle>
            </div>
          )}
          {canAnswer && typed[index]?.text && typed[index].input !== call.json && (
            <p className="flex items-center gap-1.5 px-3 pb-2 text-muted text-xs">
              <ToneIcon tone="hint" />
              You typed this for an earlier call, with another input.
            </p>
          )}
        </section>
      ))}
      {canAnswer && (
        <Button type="submit" look="outline" icon={CornerDownLeft}>
          Send {calls.length > 1 ? 'the results' : 'the result'} and continue
        </Button>
      )}
    </form>
  );
}

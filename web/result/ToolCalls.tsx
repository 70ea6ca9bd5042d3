import { CornerDownLeft, Wrench } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ToolResult } from '../../core/draft/conversation.ts';
import type { ToolCall } from '../../core/reply/diagnosis.ts';
import type { Run } from '../../core/run/run.ts';
import { correction } from '../../core/wording.ts';
import { sendResults } from '../run/remedies.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { TextArea, Toggle } from '../ui/controls.tsx';
import { ToneIcon } from '../ui/Tone.tsx';
import { ValueTree } from './value/ValueTree.tsx';

/** A call with bad input starts out answered with what was wrong. */
const firstResult = ({ id, violations }: ToolCall): ToolResult => ({
  id,
  text: violations.length > 0 ? correction(violations) : '',
  isError: violations.length > 0,
});

/** What is typed outlasts the form, which is drawn afresh when the window changes its layout. */
const typed = new WeakMap<Run, ToolResult[]>();

export function ToolCalls({ run, calls }: { run: Run; calls: ToolCall[] }): ReactElement {
  const [results, setResults] = useState(() => typed.get(run) ?? calls.map(firstResult));
  const canAnswer = run.diagnosis.content !== undefined;
  function edit(index: number, change: Partial<ToolResult>): void {
    const edited = results.map((result, at) => (at === index ? { ...result, ...change } : result));
    typed.set(run, edited);
    setResults(edited);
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
            <ToneIcon tone={!canAnswer ? 'warning' : call.violations.length > 0 ? 'error' : 'good'} />
            <span className="shrink-0 text-muted text-xs">
              {!canAnswer ? 'Unfinished turn' : call.violations.length > 0 ? 'Invalid input' : 'Valid input'}
            </span>
            <CopyButton text={call.json} label="Copy the input" />
          </header>
          <ValueTree answer={call} className="max-h-72" />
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

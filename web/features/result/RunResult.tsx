import { ChevronRight, FlaskConical, Shapes } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDeferredValue, useMemo } from 'react';
import { EXAMPLES } from '../../../core/examples/gallery.ts';
import type { Run } from '../../../core/run/run.ts';
import { openDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';
import { AnswerView } from '../answer/AnswerView.tsx';
import { toneOf } from '../answer/tone.ts';
import { ChecksButton } from '../checks/ChecksButton.tsx';
import { Findings } from '../checks/Findings.tsx';
import { type Judgement, missText } from '../checks/judgement.ts';
import { useJudgement } from '../checks/useJudgement.ts';
import FullExample from '../examples/FullExample.tsx';
import { DraftSources } from '../sources/DraftSources.tsx';
import { Pair } from '../sources/Pair.tsx';
import { SourcesSummary } from '../sources/SourcesSummary.tsx';
import { INPUT_SLOT } from '../sources/slot.ts';
import { Figures } from './Figures.tsx';
import { remedyOf } from './remedies.ts';
import { Sample } from './Sample.tsx';
import { Simulated } from './Simulated.tsx';
import { ToolCalls } from './ToolCalls.tsx';

const LONG_VALUE = 100_000;

const isSimulatorRun = ({ reply }: Run): boolean => reply.simulated && !reply.sample;

function Verdict({ run, judgement }: { run: Run; judgement?: Judgement }): ReactElement {
  const { diagnosis, reply } = run;
  const remedies = (diagnosis.actions ?? []).map((action) => remedyOf(action, run));
  const tone = reply.stoppedByUser ? 'hint' : toneOf(diagnosis);
  const isAtFault = judgement?.tone === 'error' || judgement?.tone === 'warning';
  const isValid = diagnosis.kind === 'ok' || diagnosis.kind === 'tool-call';
  // The simulator's values are valid by construction, which must not read as a right answer.
  const isMadeUp = isSimulatorRun(run) && tone === 'good';
  const json = diagnosis.output?.json ?? (run.draft.output.enabled ? undefined : diagnosis.calls?.[0]?.json);
  return (
    <section aria-label="Verdict" data-kind={diagnosis.kind} className="flex gap-2 border-b p-3">
      {isMadeUp && !isAtFault ? (
        <FlaskConical role="img" aria-label="Simulated" className="mt-0.5 size-4! text-warn" />
      ) : (
        <ToneIcon
          tone={judgement && (isAtFault || tone === 'good') ? judgement.tone : tone}
          className="mt-0.5 size-4!"
        />
      )}
      <div className="min-w-0 flex-1 space-y-2 [overflow-wrap:anywhere]">
        <div className="flex flex-wrap items-baseline justify-between gap-x-3">
          <h3 className="font-semibold text-[14px]">
            {isAtFault ? (
              `Valid, but ${judgement.summary}`
            ) : isMadeUp ? (
              (json ?? diagnosis.calls) ? (
                'Made-up values: only the shape is real'
              ) : (
                'A made-up reply'
              )
            ) : (
              <Prose>{diagnosis.title}</Prose>
            )}
          </h3>
          <span className="code text-muted">
            {diagnosis.stopReason ?? (reply.status >= 300 && `HTTP ${reply.status}`)}
          </span>
        </div>
        {isMadeUp && !isAtFault && (
          <p className="text-muted">
            <Prose>{`${diagnosis.title}. Nothing in it was read from your input.`}</Prose>
          </p>
        )}
        {(!isAtFault || tone !== 'good') && <Advice diagnosis={diagnosis} />}
        {judgement && <Findings judgement={judgement} />}
        {isValid && (judgement || json !== undefined) && (
          <div className="-my-1 flex items-center justify-between gap-2">
            <p aria-live="polite">
              <span className={isAtFault ? 'sr-only' : ''}>{judgement?.summary}</span>
            </p>
            <ChecksButton json={json} className="-mr-2" />
          </div>
        )}
        {remedies.length > 0 && (
          <div className="flex flex-wrap gap-2 pt-0.5">
            {remedies.map(({ label, apply }) => (
              <Button key={label} look="outline" onClick={apply}>
                {label}
              </Button>
            ))}
          </div>
        )}
      </div>
    </section>
  );
}

export function RunResult({ run }: { run: Run }): ReactElement {
  const { output, calls, text, thinking } = run.diagnosis;
  const judgement = useJudgement(run);
  const misses = judgement?.misses;
  const answer = useMemo(() => {
    const marks = (misses ?? [])
      .filter(({ kind, tool }) => kind !== 'tool' && tool === undefined)
      .map((miss) => ({ pointer: miss.pointer, message: missText(miss) }));
    return output && marks.length > 0 ? { ...output, violations: [...output.violations, ...marks] } : output;
  }, [output, misses]);
  // A long value is drawn in a task of its own, after its verdict.
  const isDrawn = useDeferredValue(true, (output?.json.length ?? 0) < LONG_VALUE);
  return (
    <DraftSources draft={run.draft} diagnosis={run.diagnosis} isSimulated={isSimulatorRun(run)}>
      {run.reply.sample ? <Sample /> : run.reply.simulated && <Simulated />}
      <Pair slot={INPUT_SLOT}>
        <div className={`overflow-auto ${output ? 'max-h-[55%] shrink-0 stacked:hidden' : 'flex-1'}`}>
          <Verdict run={run} judgement={judgement} />
          <SourcesSummary className="border-b py-2 pr-2 pl-3" />
          {thinking && (
            <details className="group border-b px-3 py-1.5">
              <summary className="caption flex h-6 items-center gap-1">
                <ChevronRight className="group-open:rotate-90" />
                Thinking
              </summary>
              <CodeView plain text={thinking} className="pb-1.5 font-sans! text-muted text-sm!" />
            </details>
          )}
          {text && (
            <div dir="auto" className="p-3">
              <CodeView plain label="Text of the reply" text={text} className="font-sans! text-sm!" />
            </div>
          )}
          {calls && <ToolCalls run={run} calls={calls} />}
        </div>
        {answer && (isDrawn ? <AnswerView answer={answer} index={0} /> : <div className="flex-1" />)}
        <div className="shrink-0 stacked:hidden">
          {!run.reply.sample && <Figures run={run} />}
          {run.reply.simulated && EXAMPLES.some(({ title }) => title === run.draft.title) && (
            <div className={`space-y-1 border-t bg-canvas px-2 pt-2 pb-1 ${run.reply.sample ? '' : 'max-md:hidden'}`}>
              <FullExample />
              <Button icon={Shapes} className="w-full" onClick={() => openDialog('examples')}>
                More examples
              </Button>
            </div>
          )}
        </div>
      </Pair>
    </DraftSources>
  );
}

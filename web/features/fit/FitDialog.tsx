import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleDashed, LoaderCircle } from 'lucide-react';
import { type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { isLaterModel } from '../../../core/api/models.ts';
import { jobDraft, variantDrafts } from '../../../core/cases/batch.ts';
import { Budget } from '../../../core/cases/budget.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { withFit } from '../../../core/draft/fit.ts';
import { tallyInWords } from '../../../core/draft/fit-fields.ts';
import type { FitStep } from '../../../core/draft/fit-steps.ts';
import { withSelectedRow } from '../../../core/draft/placeholders.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { useFitSubject } from '../../state/adapt.ts';
import { currentDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { showRun } from '../../state/run.ts';
import { approveTurns } from '../../state/simulated-turns.ts';
import { closeDialog, currentTarget, openDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { isRepeatPress } from '../../ui/presses.ts';
import { Callout, type Tone, ToneIcon } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';
import { type Outcome, stepDown, type Tried } from './step-down.ts';
import { TallyBar } from './TallyBar.tsx';

const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  accepted: { label: 'Accepted', tone: 'good' },
  refused: { label: 'Rejected', tone: 'error' },
  failed: { label: 'Failed', tone: 'warning' },
  stopped: { label: 'Stopped', tone: 'hint' },
};

function subjectOf(draft: Draft): Draft {
  const { job } = useFitSubject.getState();
  const variants = variantDrafts(draft);
  const isStillThere = job && job.variant < variants.length && job.row < (draft.cases?.rows.length ?? 1);
  return isStillThere ? jobDraft(variants, { ...job, repeat: 0 }) : withSelectedRow(draft);
}

type StepProps = { step: FitStep; outcome?: Outcome; isCalling: boolean; isSkipped: boolean };

function Step({ step: { level, score, tally }, outcome, isCalling, isSkipped }: StepProps): ReactElement {
  const { label = isCalling ? 'Calling…' : isSkipped ? 'Not tried' : '', tone } = outcome ? OUTCOMES[outcome] : {};
  return (
    <li className={`flex gap-2.5 px-3 py-2 ${outcome === 'accepted' ? 'bg-good-soft' : ''}`}>
      <span aria-hidden className="mt-[3px]">
        {tone ? (
          <ToneIcon tone={tone} />
        ) : isCalling ? (
          <LoaderCircle className="text-accent motion-safe:animate-spin" />
        ) : (
          <CircleDashed className="text-muted" />
        )}
      </span>
      <div className="min-w-0 flex-1 space-y-1">
        <p className="flex justify-between gap-3 tabular-nums">
          <span>
            <span className="font-medium">Under {formatNumber(level)}</span>{' '}
            <span className="text-muted">· score {formatNumber(score)}</span>
          </span>{' '}
          <span className={outcome ? 'font-medium' : 'text-muted'}>{label}</span>
        </p>
        <TallyBar tally={tally} />
        <p className="text-muted text-xs">{tallyInWords(tally)}</p>
      </div>
    </li>
  );
}

/** What is left to try when Fit cannot help. */
function Remaining({ title, draft }: { title: string; draft: Draft }): ReactElement {
  return (
    <Callout tone="warning">
      <p className="font-medium">{title}</p>
      <ul className="list-disc space-y-0.5 pl-4">
        {draft.enforced?.length ? <li>Unmark some of the fields that must stay enforced.</li> : null}
        <li>Find the culprit, and remove it.</li>
        <li>Use fewer strict tools, or split the request. Schemas in the extra request parameters are never fitted.</li>
        {!isLaterModel(draft.model) && <li>Try a 5.6 model. Those compile no grammar, as far as is known.</li>}
      </ul>
    </Callout>
  );
}

export default function FitDialog(): ReactElement {
  const [subject, setSubject] = useState(() => subjectOf(currentDraft()));
  const [draftId] = useState(() => useDraft.getState().id);
  const [tried, setTried] = useState<Tried[]>([]);
  const isForBatch = useFitSubject(({ job }) => job !== undefined);
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const target = currentTarget();
  const { data: plan, error: planError } = useQuery({
    queryKey: ['fit-plan', useId()],
    queryFn: () => inWorker('planFit', subject),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const steps = plan?.steps ?? [];

  function onTried(next: Tried): void {
    setTried((earlier) => [...earlier, next]);
    const { fit } = next.run.draft;
    if (next.outcome !== 'accepted' || useDraft.getState().id !== draftId) return;
    editWithUndo(`Kept Fit under a score of ${fit}.`, (draft) => withFit(draft, fit));
    showRun(next.run);
  }
  const { mutate, error, isPending, isIdle } = useMutation({
    mutationFn: (draft: Draft) => {
      // Levels that were refused are not tried again.
      const refused = tried.filter(({ outcome }) => outcome === 'refused');
      setTried(refused);
      stopper.current = new AbortController();
      return stepDown(draft, steps.slice(refused.length), stopper.current.signal, onTried);
    },
  });
  async function start(): Promise<void> {
    const draft = await approveTurns(subject);
    if (!draft) return;
    setSubject(draft);
    mutate(draft);
  }

  const last = tried.at(-1);
  const left = steps.length - tried.filter(({ outcome }) => outcome === 'refused').length;
  const isKept = last?.outcome === 'accepted';
  const isExhausted = plan !== undefined && left === 0;
  const most = new Budget([], target).reserve(subject, 0).dollars;
  const next = isKept
    ? { label: isForBatch ? 'Back to the cases' : 'Show the result', act: closeDialog }
    : isExhausted
      ? { label: 'Find the culprit', act: () => openDialog('narrow') }
      : isPending
        ? { label: 'Stop', act: () => stopper.current?.abort() }
        : { label: left > 1 ? `Try up to ${left} levels` : 'Try this level', act: start };
  const footer = (
    <>
      {!isKept && !isPending && (
        <Button look="outline" onClick={closeDialog}>
          Close
        </Button>
      )}
      {plan && (
        <Button autoFocus look={isPending ? 'outline' : 'primary'} onClick={() => isRepeatPress() || next.act()}>
          {next.label}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Fit and run again" onClose={closeDialog} footer={footer}>
      {!plan && !planError && <p role="status">Calculating the levels…</p>}
      {plan && steps.length > 0 && (
        <>
          <p>
            The schemas score {formatNumber(plan.score)}. Formwork runs{' '}
            {isForBatch ? 'the rejected case' : 'your request'} at each of these levels in turn, and keeps the first
            that is accepted. Every field is still asked for, and checked afterwards.
          </p>
          <ol aria-label="Levels" aria-live="polite" className="divide-y overflow-hidden rounded-lg border">
            {steps.map((step, index) => (
              <Step
                key={step.level}
                step={step}
                outcome={tried[index]?.outcome}
                isCalling={isPending && index === tried.length && (!last || last.outcome === 'refused')}
                isSkipped={!isIdle && !isPending}
              />
            ))}
          </ol>
          {!isKept && !isExhausted && (
            <p className="text-muted">
              {target !== 'simulator' &&
                `Only the accepted call is billed, as one run${most > 0 ? `: about ${dollars(most)} at most` : ''}. `}
              These encodings have not been tested with a real model.
            </p>
          )}
          {target === 'simulator' && (
            <Callout
              tone="warning"
              text="These calls go to the simulator, with a made-up complexity limit. They say nothing about the real API."
            />
          )}
        </>
      )}
      <div aria-live="polite" className="space-y-4 empty:hidden">
        {isKept && (
          <Callout
            tone="good"
            text={`The draft now has Fit under ${last.run.draft.fit}. ${isForBatch ? 'Run the cases again to use it.' : 'The Adapted tab shows what the API still enforces.'}`}
          />
        )}
        {isExhausted && (
          <Remaining
            draft={subject}
            title={
              steps.length === 0
                ? 'Fit cannot make these schemas any simpler.'
                : 'Every level was rejected. The draft is unchanged.'
            }
          />
        )}
        {last?.outcome === 'stopped' && (
          <Callout tone="hint" text="Stopped. The draft is unchanged. A call in progress may be billed." />
        )}
        {last?.outcome === 'failed' && (
          <Callout tone="error">
            <p className="font-medium">
              <Prose>{`${last.run.diagnosis.title}. The draft is unchanged.`}</Prose>
            </p>
            <Advice diagnosis={last.run.diagnosis} />
          </Callout>
        )}
        {(error ?? planError) && <Callout tone="error" text={(error ?? planError)?.message} />}
      </div>
    </Dialog>
  );
}

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { defaultSpendingLimit, turnsNote } from '../../../core/cases/plan.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { LIMITS } from '../../../core/limits.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { pluralize } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { setSpendingLimit, startBatch, useBatch } from '../../state/batch.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { useTarget } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { NumberField, SelectField } from '../../ui/controls.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Callout } from '../../ui/Tone.tsx';

/** A draft with its table is too large to be a query's key, so each gets a number. */
const numbers = new WeakMap<Draft, number>();
let count = 0;
const numberOf = (draft: Draft): number | undefined => numbers.get(draft) ?? numbers.set(draft, ++count).get(draft);

const REPEATS = Array.from(
  { length: LIMITS.repeats },
  (_, index) => [String(index + 1), index === 0 ? 'Once' : `${index + 1} times`] as const,
);

const startLabel = ({ calls, turns }: { calls: number; turns?: number }): string =>
  turns ? `Start ${pluralize(calls, 'conversation')}` : `Make ${pluralize(calls, 'call')}`;

export function Launch({ onStart }: { onStart: () => void }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const target = useTarget() ?? 'vertex';
  const spendingLimit = useBatch((state) => state.spendingLimit);
  const usual = Number.isFinite(defaultSpendingLimit(target)) ? defaultSpendingLimit(target) : undefined;
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const {
    data: plan,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['plan', numberOf(draft), target],
    queryFn: () => inWorker('planBatch', draft, target),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const ready = plan?.problem === undefined ? plan : undefined;
  const problem = error?.message ?? plan?.problem;
  function start(): void {
    onStart();
    startBatch(draft).catch(notifyError);
  }
  return (
    <>
      <div className="grid shrink-0 grid-cols-2 gap-2 border-t p-3">
        <SelectField
          label="Run each case"
          value={String(draft.repeats ?? 1)}
          options={REPEATS}
          onChange={(times) => editDraft({ repeats: Number(times) })}
        />
        <NumberField
          label="Pause at, in $"
          step={1}
          placeholder={String(usual ?? 'No limit')}
          value={spendingLimit ?? usual}
          onChange={setSpendingLimit}
        />
      </div>
      <div className="sticky bottom-0 z-20 shrink-0 space-y-2.5 px-3 pb-3 max-md:border-t max-md:pt-2">
        {problem && <Callout tone="error" text={problem} />}
        {ready?.caution && <Callout tone="warning" text={ready.caution} />}
        {ready && (
          <p className="text-muted">
            {target === 'simulator'
              ? `Simulated, and free. Real calls, with their longer answers, would cost about ${dollars(ready.cost)}.`
              : `About ${dollars(ready.cost)} at list prices, an estimate.`}
            {ready.turns && ` ${turnsNote(ready.turns)}`}
          </p>
        )}
        <Button
          look="primary"
          icon={Play}
          className="h-8! w-full"
          disabled={!ready || isRunning || isPlaceholderData}
          onClick={start}
        >
          {isRunning ? 'A batch is running' : ready ? startLabel(ready) : 'Run the cases'}
        </Button>
      </div>
    </>
  );
}

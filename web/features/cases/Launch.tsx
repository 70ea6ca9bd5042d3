import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CachePlan } from '../../../core/cases/cache-plan.ts';
import { defaultSpendingLimit, estimateBasis, type ReadyPlan, turnsNote } from '../../../core/cases/plan.ts';
import { LIMITS } from '../../../core/limits.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { pluralize } from '../../../core/wording.ts';
import { setSpendingLimit, startBatch, useBatch } from '../../state/batch.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { useTarget } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { NumberField, SelectField } from '../../ui/controls.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Callout } from '../../ui/Tone.tsx';
import { CacheLoss, CacheToggle, usedCache } from './CacheSetting.tsx';
import { usePlan } from './usePlan.ts';

const REPEATS = Array.from(
  { length: LIMITS.repeats },
  (_, index) => [String(index + 1), index === 0 ? 'Once' : `${index + 1} times`] as const,
);

/** Variants and repeats multiply the cases, and the bill with them. */
function totalNote({ calls, turns }: ReadyPlan, cases: number): string {
  return calls > cases ? `${pluralize(calls, turns ? 'conversation' : 'call')} in total. ` : '';
}

function Caching({ plan, isOn }: { plan?: CachePlan; isOn?: boolean }): ReactElement {
  const batch = useBatch((state) => state.batch);
  return (
    <div className="col-span-2 space-y-1 text-xs">
      <div className="-ml-1 -mb-1 text-sm">
        <CacheToggle />
      </div>
      {plan && (isOn || plan.tone !== 'hint' || plan.warnings.length > 0) && (
        <p className={plan.tone === 'warning' ? 'text-warn' : 'text-muted'}>{[plan.text, ...plan.notes].join(' ')}</p>
      )}
      {plan?.warnings.map((warning) => (
        <p key={warning} className={isOn ? 'text-warn' : 'text-muted'}>
          {warning}
        </p>
      ))}
      {batch?.results.some(({ usage }) => usedCache(usage)) && <CacheLoss sent={batch.draft} at={batch.at} />}
    </div>
  );
}

export function Launch({ onStart }: { onStart: () => void }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const target = useTarget() ?? 'vertex';
  const spendingLimit = useBatch((state) => state.spendingLimit);
  const usual = Number.isFinite(defaultSpendingLimit(target)) ? defaultSpendingLimit(target) : undefined;
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const { data: plan, error, isPlaceholderData } = usePlan(draft, target);
  const ready = plan?.problem === undefined ? plan : undefined;
  const cases = draft.cases?.rows.length ?? 1;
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
        <div className="relative [&_input]:pl-5">
          <NumberField
            label="Spending limit"
            step={1}
            placeholder={String(usual ?? 'No limit')}
            value={spendingLimit ?? usual}
            onChange={setSpendingLimit}
          />
          <span
            role="img"
            aria-label="in US dollars"
            className="pointer-events-none absolute bottom-0 left-2 text-muted leading-7"
          >
            $
          </span>
        </div>
        <Caching plan={ready?.caching} isOn={draft.cache} />
      </div>
      <div className="sticky bottom-0 z-20 shrink-0 space-y-2.5 px-3 pb-3 max-md:border-t max-md:pt-2">
        {problem && <Callout tone="error" text={problem} />}
        {ready?.caution && <Callout tone="warning" text={ready.caution} />}
        {ready && (
          <p className="text-muted text-xs">
            {totalNote(ready, cases)}
            {target === 'simulator'
              ? `Simulated, and free. Real calls, with their longer answers, would cost about ${dollars(ready.cost)}${ready.measured ? `, ${estimateBasis(ready)}` : ''}.`
              : `About ${dollars(ready.cost)} at list prices${draft.cache ? ' before caching' : ''}, ${estimateBasis(ready)}.`}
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
          {isRunning ? 'A batch is running' : ready ? `Run ${pluralize(cases, 'case')}` : 'Run the cases'}
        </Button>
      </div>
    </>
  );
}

import { type ReactElement, useDeferredValue, useMemo } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { caseRates, monthlyCost } from '../../../core/cases/forecast.ts';
import { chooseVariant, describeChoice } from '../../../core/cases/forecast-choice.ts';
import { forecastNotes, originOf } from '../../../core/cases/forecast-notes.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { NumberField } from '../../ui/controls.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { Sample } from '../result/Sample.tsx';
import { Simulated } from '../result/Simulated.tsx';
import type { Scores } from '../scores/useScores.ts';
import { CostTable } from './CostTable.tsx';
import { JobCommand } from './JobCommand.tsx';

const MAX_VOLUME = 1e12;

const setVolume = (typed = 0): void =>
  editDraft({ monthlyVolume: typed >= 1 ? Math.min(Math.round(typed), MAX_VOLUME) : undefined });

type Props = { batch: Batch; scores: Scores; isOfOther: boolean };

export default function CostView(props: Props): ReactElement {
  const batch = useDeferredValue(props.batch);
  const { lines, isScoring } = useDeferredValue(props.scores);
  const volume = useDraft(({ draft }) => draft.monthlyVolume);
  const rates = useMemo(() => caseRates(batch), [batch]);
  const costs = useMemo(
    // With no volume yet, the variants are ranked by one case.
    () => rates.map((each) => (typeof each === 'string' ? undefined : monthlyCost(each, volume ?? 1))),
    [rates, volume],
  );
  const choice = useMemo(
    () =>
      isScoring
        ? undefined
        : chooseVariant(
            batch.draft,
            lines,
            costs.map((cost) => cost?.best),
          ),
    [batch.draft, lines, isScoring, costs],
  );
  const chosen = choice?.kind === 'chosen' ? choice.variant : undefined;
  const verdict = choice && describeChoice(choice, batch.draft, volume ? costs[chosen ?? 0] : undefined);
  const forJob = rates[chosen ?? 0];
  const isSimulated = batch.target === 'simulator';
  return (
    <>
      {batch.sample ? <Sample of="batch" /> : isSimulated && <Simulated />}
      <Scroller label="Cost forecast" className="flex-1">
        <div className="mx-auto max-w-4xl space-y-4 p-3 md:p-6">
          <div className="flex items-end justify-between gap-4">
            <div>
              <h2 className="font-semibold text-lg tracking-tight">Cost per month</h2>
              <p className="text-muted">
                {volume
                  ? `From this batch’s ${originOf(batch) ?? 'measured'} tokens.`
                  : 'Enter how many cases you expect.'}
              </p>
            </div>
            <div className="w-36 shrink-0">
              <NumberField label="Cases per month" placeholder="e.g. 200000" value={volume} onChange={setVolume} />
            </div>
          </div>
          <CostTable batch={batch} lines={lines} rates={rates} costs={volume ? costs : []} chosen={chosen} />
          <section aria-label="Recommendation" aria-busy={isScoring}>
            {verdict && (
              <Callout tone={chosen === undefined ? 'hint' : 'good'}>
                <p>
                  <b className="block font-semibold">{verdict.title}</b> {verdict.detail}
                </p>
              </Callout>
            )}
          </section>
          <dl className="grid gap-x-4 text-muted text-xs md:grid-cols-[auto_1fr] md:gap-y-1.5">
            {forecastNotes(batch, rates, volume).map(({ topic, text }) => (
              <div key={topic} className="contents">
                <dt className="font-medium text-ink max-md:mt-2">{topic}</dt>
                <dd>
                  <Prose>{text}</Prose>
                </dd>
              </div>
            ))}
          </dl>
          {!props.isOfOther && !batch.sample && typeof forJob === 'object' && forJob.job && (
            <JobCommand batch={batch} variant={chosen ?? 0} cost={volume ? costs[chosen ?? 0] : undefined} />
          )}
        </div>
      </Scroller>
    </>
  );
}

import { memo, type ReactElement, useMemo } from 'react';
import { accuracyOf } from '../../../core/cases/accuracy.ts';
import { type Batch, batchVariantName } from '../../../core/cases/batch.ts';
import { callsPerVariant, coverageNote, variantFigures } from '../../../core/cases/statistics.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { duration } from '../../ui/format.ts';
import { nearMissNote } from '../scores/near-misses.ts';
import type { Scores } from '../scores/useScores.ts';
import { Letter } from './Letter.tsx';
import { outOf, percentOf } from './shares.ts';

type Props = { batch: Batch; scores: Scores };

const USUAL_STOPS = ['end_turn', 'tool_use'];

function VariantFigures({
  batch,
  scores: { scorer, lines, isScoring },
  variant,
}: Props & { variant: number }): ReactElement {
  const { draft, target, sample } = batch;
  const name = batchVariantName(batch, variant);
  const own = useMemo(() => lines.filter(({ result }) => result.variant === variant), [lines, variant]);
  const all = accuracyOf(own);
  const { unchecked, pending, fields } = all;
  const { valid, stops, medianMs, slowMs, input, output, isEstimated, cost } = variantFigures(own);
  const isSimulated = target === 'simulator';
  const labelled = own.filter(({ checked }) => checked.length > 0);
  const hasLabels = labelled.length > 0;
  // Passing the checks does not make a case correct, so those with no expected values are counted apart.
  const { cases, interval } = hasLabels && scorer.checks.length > 0 && all.cases.of > 0 ? accuracyOf(labelled) : all;
  const apart = all.cases.of - cases.of;
  // With nothing to hold valid answers against, the only verdicts are those of the invalid ones.
  const isScored = cases.of > 0 && (hasLabels || scorer.checks.length > 0);
  const caveats = [
    sample ? 'Sample figures, not from any model.' : isSimulated && 'Simulated, so it says nothing about the model.',
    isScoring ? 'Scoring…' : own.length > 0 && coverageNote(own, callsPerVariant(draft)),
    !isScored && unchecked > 0 && 'No expected values or checks, so correctness is unknown.',
    isScored && unchecked > 0 && `Excludes ${pluralize(unchecked, 'case')} with no expected values.`,
    apart > 0 &&
      `Excludes ${pluralize(apart, 'case')} judged by the checks alone: ${formatNumber(all.cases.count - cases.count)} passed.`,
    isScored && !hasLabels && 'No expected values, so correctness is unknown.',
    !isScoring && pending > 0 && `Excludes ${pluralize(pending, 'case')} that could not be scored.`,
  ].filter(Boolean);
  const near = nearMissNote(own);
  const unusual = stops.filter(([name]) => !USUAL_STOPS.includes(name));
  const about = isEstimated ? 'about ' : '';
  return (
    <section
      aria-label={`Figures of ${name}, variant ${variant + 1}`}
      className="min-w-0 break-inside-avoid space-y-1 rounded-lg border bg-surface px-3 py-2.5 text-xs tabular-nums"
    >
      <h2 className="flex flex-wrap items-center gap-x-2 font-medium text-sm">
        <Letter variant={variant} />
        <span className="min-w-0 grow basis-26">{name}</span>
        {!sample && (
          <span
            className="font-normal text-muted text-xs"
            title={isSimulated ? 'What real calls would cost' : 'At list prices'}
          >
            {about}
            {dollars(cost)}
          </span>
        )}
      </h2>
      <div className="flex flex-wrap items-baseline gap-x-3">
        {' '}
        {valid.of === 0 ? (
          <p className="text-muted text-sm leading-7">{isScoring ? '–' : 'No answers yet'}</p>
        ) : (
          <p className="text-sm">
            <b className="whitespace-nowrap font-semibold text-[22px] leading-7 tracking-tight">
              {outOf(isScored ? cases : valid)}
            </b>{' '}
            <span className="whitespace-nowrap">
              {isScored ? (hasLabels ? 'cases correct' : 'pass the checks') : 'answers valid'}
            </span>
          </p>
        )}
        {isScored && interval && (
          <p className="text-muted" title="The likely range of accuracy on more cases like these">
            <b className="font-semibold text-ink">{percentOf(cases.count / cases.of)}%</b>{' '}
            <span className="whitespace-nowrap">(95% interval {interval.map(percentOf).join('–')}%)</span>
          </p>
        )}
      </div>{' '}
      {near && <p>{near}</p>}
      <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted">
        {isScored && fields.of > 0 && <span>{outOf(fields)} fields correct </span>}
        {isScored && <span>{outOf(valid)} answers valid </span>}
        {unusual.length > 0 && (
          <span>{unusual.map(([stop, count]) => `${formatNumber(count)} ${stop}`).join(', ')} </span>
        )}
        {valid.of > 0 && !sample && (
          <>
            <span className="max-md:hidden">
              {duration(medianMs)} median, {duration(slowMs)} p95{' '}
            </span>
            <span className="max-md:hidden">
              {formatNumber(input)} tokens in, {about}
              {formatNumber(output)} out{' '}
            </span>
          </>
        )}
      </p>
      {caveats.length > 0 && <p className="font-medium text-warn">{caveats.join(' ')}</p>}
    </section>
  );
}

/** For each variant, the cases that are wholly correct, and what that figure leaves out. */
export const Figures = memo(function Figures(props: Props): ReactElement {
  const variants = Array.from({ length: (props.batch.draft.variants?.length ?? 0) + 1 }, (_, variant) => variant);
  return (
    <div className="grid shrink-0 grid-cols-[repeat(auto-fit,minmax(10.5rem,1fr))] gap-2 p-3">
      {variants.map((variant) => (
        <VariantFigures key={variant} {...props} variant={variant} />
      ))}
    </div>
  );
});

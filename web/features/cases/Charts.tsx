import type { ReactElement } from 'react';
import { type Batch, variantName } from '../../../core/cases/batch.ts';
import { type Column, cellText, type Line } from '../../../core/cases/scorer.ts';
import {
  callsPerVariant,
  coverageNote,
  fieldFigures,
  type Share,
  variantFigures,
} from '../../../core/cases/statistics.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber } from '../../../core/wording.ts';
import { duration } from '../../ui/format.ts';
import { Letter } from './Letter.tsx';

/** Never rounded to all or to none unless it is that. */
const percent = ({ count, of }: Share): string =>
  `${count === 0 || count === of ? (100 * count) / of : Math.min(Math.max(Math.round((100 * count) / of), 1), 99)}%`;

function Bar({
  label,
  share,
  shouldBeAll,
  isPartial,
}: {
  label: string;
  share: Share;
  shouldBeAll?: boolean;
  /** Some calls are not counted, so that all of the rest is not yet a pass. */
  isPartial?: boolean;
}): ReactElement | null {
  if (share.of === 0) return null;
  const colour =
    shouldBeAll && share.count < share.of ? 'bg-warn' : shouldBeAll && !isPartial ? 'bg-good' : 'bg-accent';
  return (
    <div
      className="grid grid-cols-[minmax(0,1.2fr)_minmax(0,1fr)_2.25rem] items-center gap-2 text-xs"
      title={`${formatNumber(share.count)} of ${formatNumber(share.of)}`}
    >
      <span dir="auto" className="truncate text-left text-muted">
        {label}
      </span>
      <span className="h-1.5 overflow-hidden rounded-full bg-line">
        <span className={`block h-full ${colour}`} style={{ width: percent(share) }} />
      </span>
      <span className="text-right font-medium tabular-nums">{percent(share)}</span>
    </div>
  );
}

const CARD = 'min-w-0 break-inside-avoid space-y-1.5 rounded-lg border bg-surface p-3';

export function VariantCards({ batch: { draft, target }, lines }: { batch: Batch; lines: Line[] }): ReactElement {
  const variants = Array.from({ length: (draft.variants?.length ?? 0) + 1 }, (_, variant) => {
    const own = lines.filter(({ result }) => result.variant === variant);
    return { variant, gap: coverageNote(own, callsPerVariant(draft)), ...variantFigures(own) };
  });
  return (
    <div className="grid shrink-0 grid-cols-[repeat(auto-fill,minmax(240px,1fr))] gap-3 p-3">
      {variants.map(({ variant, gap, valid, matches, stops, medianMs, slowMs, input, output, isEstimated, cost }) => (
        <section
          key={variant}
          aria-label={`Figures of ${variantName(draft, variant)}, variant ${variant + 1}`}
          className={CARD}
        >
          <h3 className="flex items-center gap-2 font-medium">
            <Letter variant={variant} />
            <span className="flex-1 truncate">{variantName(draft, variant)}</span>
            <span
              className="tabular-nums"
              title={target === 'simulator' ? 'What real calls would cost' : 'At list prices'}
            >
              {isEstimated && 'about '}
              {dollars(cost)}
            </span>
          </h3>
          <Bar label="Valid" share={valid} shouldBeAll isPartial={gap !== undefined} />
          <Bar label="As expected" share={matches} shouldBeAll isPartial={gap !== undefined} />
          {gap && stops.length > 0 && <p className="font-medium text-xs leading-5">{gap}</p>}
          <p className="text-muted text-xs leading-5">
            {stops.map(([name, count]) => `${formatNumber(count)} ${name}`).join(', ') || 'No results yet'}
            <br />
            {valid.of > 0 && `${duration(medianMs)} median, ${duration(slowMs)} at 95%`}
            <br />
            {formatNumber(input)} tokens in, {isEstimated && 'about '}
            {formatNumber(output)} out
          </p>
        </section>
      ))}
    </div>
  );
}

const MAX_VALUES = 8;

export function FieldCharts({
  columns,
  lines,
  isPartial,
}: {
  columns: Column[];
  lines: Line[];
  isPartial: boolean;
}): ReactElement {
  return (
    <div className="grid grid-cols-[repeat(auto-fill,minmax(240px,1fr))] gap-3">
      {fieldFigures(columns, lines).map(({ column, empty, matches, spread, repeats, variants }) => (
        <section key={column.pointer} aria-label={`Field ${column.label}`} className={CARD}>
          <h3 className="code truncate font-semibold">{column.label}</h3>
          <Bar label="As expected" share={matches} shouldBeAll isPartial={isPartial} />
          <Bar label="Repeats agree" share={repeats} shouldBeAll isPartial={isPartial} />
          <Bar label="Variants agree" share={variants} shouldBeAll isPartial={isPartial} />
          <Bar label="Null or missing" share={empty} />
          {spread.length > 0 && (
            <div className="space-y-1.5 border-t pt-2">
              {spread.slice(0, MAX_VALUES).map(([cell, count]) => (
                <Bar key={cell} label={cellText(cell)} share={{ count, of: empty.of }} />
              ))}
            </div>
          )}
        </section>
      ))}
    </div>
  );
}

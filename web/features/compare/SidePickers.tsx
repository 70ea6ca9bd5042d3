import type { ReactElement } from 'react';
import { type Batch, batchVariantName, variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import type { BatchSummary } from '../../platform/storage/batches.ts';
import { chooseSides } from '../../state/compared-sides.ts';
import { useSides } from './useSides.ts';
import { batchLabel } from './wording.ts';

export function SidePickers({ batch }: { batch: Batch }): ReactElement {
  const { after, baseline, related, unrelated } = useSides(batch);
  const optionsOf = (other: BatchSummary, prefix = ''): ReactElement[] =>
    Array.from({ length: other.variants }, (_, variant) => variant)
      .filter((variant) => other.id !== batch.id || variant !== after.variant)
      .map((variant) => (
        <option key={`${variant}${other.id}`} value={`${variant}${other.id}`}>
          {other.id === batch.id ? 'This batch' : prefix + batchLabel(other)}
          {other.variants > 1 && `, variant ${variantLetter(variant)}`}
        </option>
      ));
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      {!!batch.draft.variants?.length && (
        <select
          aria-label="Variant to compare"
          className="field h-7 max-w-64 px-1"
          value={after.variant}
          onChange={({ target }) => chooseSides(batch, { variant: Number(target.value) })}
        >
          {variantDrafts(batch.draft).map((_, variant) => (
            <option key={variantLetter(variant)} value={variant}>
              Variant {variantLetter(variant)}: {batchVariantName(batch, variant)}
            </option>
          ))}
        </select>
      )}
      <div className="flex min-w-0 items-center gap-2">
        <label htmlFor="baseline" className="shrink-0 text-muted">
          Compare with
        </label>
        <select
          id="baseline"
          className="field h-7 max-w-64 px-1"
          value={baseline ? `${baseline.variant}${baseline.id}` : ''}
          onChange={({ target: { value } }) =>
            chooseSides(batch, { baseline: { variant: Number(value.charAt(0)), id: value.slice(1) } })
          }
        >
          {!baseline && <option value="">Choose a batch</option>}
          {related.flatMap((other) => optionsOf(other))}
          {unrelated.length > 0 && (
            <optgroup label="From other drafts">
              {unrelated.flatMap((other) => optionsOf(other, `${other.title}, `))}
            </optgroup>
          )}
        </select>
      </div>
    </div>
  );
}

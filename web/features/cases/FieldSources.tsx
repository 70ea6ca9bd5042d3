import { SearchX } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { sourcesByField, type ValueCounts } from '../../../core/cases/source-figures.ts';
import { formatNumber } from '../../../core/wording.ts';
import { Letter } from './Letter.tsx';
import type { BatchSources } from './useBatchSources.ts';

/** The keys of an open object are the model's own, so there may be any number of fields. */
const MAX_FIELDS = 100;

function Count({ counts }: { counts?: ValueCounts }): ReactElement {
  if (!counts) return <span className="text-muted">–</span>;
  const { found, notFound } = counts;
  return (
    <span className={`flex items-center justify-end gap-1.5 ${notFound > 0 ? 'font-medium' : 'text-muted'}`}>
      {notFound > 0 && <SearchX aria-hidden className="text-warn" />}
      {formatNumber(notFound)} of {formatNumber(found + notFound)}
    </span>
  );
}

type Props = { batch: Batch; sources: BatchSources; onSwitch?: (field: string, isOff: boolean) => void };

/** For each field and variant, how many of its values were not found in the input. */
export function FieldSources({ batch, sources: { sourcesOf, sourcesOff }, onSwitch }: Props): ReactElement | null {
  const fields = useMemo(() => sourcesByField(batch.results, sourcesOf), [batch.results, sourcesOf]);
  const variants = Array.from({ length: (batch.draft.variants?.length ?? 0) + 1 }, (_, variant) => variant);
  if (fields.length === 0) return null;
  return (
    <div className="mb-3 max-w-2xl break-inside-avoid rounded-lg border bg-surface p-3">
      <table className="w-full text-xs">
        <caption className="pb-1 text-left font-medium text-sm">Values not in the document</caption>
        <thead className="text-muted">
          <tr className="*:py-1 *:font-normal">
            <th className="text-left">{onSwitch ? 'Field to look for' : 'Field'}</th>
            {variants.map((variant) => (
              <th key={variant} className="pl-4 text-right">
                {variants.length > 1 ? <Letter variant={variant} /> : 'Not found'}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {fields.slice(0, MAX_FIELDS).map(({ field, variants: counts }) => {
            const isOn = !sourcesOff?.includes(field);
            const name = <bdi className="font-mono [overflow-wrap:anywhere]">{field || 'value'}</bdi>;
            return (
              <tr key={field} className="border-t *:py-1.5">
                <th scope="row" className="w-full text-left font-normal">
                  {onSwitch ? (
                    <label className="flex w-fit items-center gap-2">
                      <input type="checkbox" checked={isOn} onChange={() => onSwitch(field, isOn)} />
                      {name}
                    </label>
                  ) : (
                    name
                  )}
                </th>
                {variants.map((variant) => (
                  <td key={variant} className="whitespace-nowrap pl-4 text-right tabular-nums">
                    {isOn ? <Count counts={counts[variant]} /> : <span className="text-muted">Off</span>}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {fields.length > MAX_FIELDS && (
        <p className="pt-2 text-muted text-xs">and {formatNumber(fields.length - MAX_FIELDS)} more</p>
      )}
    </div>
  );
}

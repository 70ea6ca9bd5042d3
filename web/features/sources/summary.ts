import type { TracedValue, ValueStatus } from '../../../core/sources/trace.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';

export type Summary = { headline: string; unsourced: number; unexamined: string[]; isComplete: boolean };

/** Every string and number counts towards the total, so what was not examined never passes for found. */
export function summarize(values: Pick<TracedValue, 'status'>[], hasText: boolean): Summary {
  const count = (wanted: ValueStatus): number => values.filter(({ status }) => status === wanted).length;
  const [found, derived, off, unknown] = [count('found'), count('derived'), count('off'), count('unknown')];
  if (!hasText) return { headline: 'The input has no text to search', unsourced: 0, unexamined: [], isComplete: false };
  return {
    headline: `${formatNumber(found)} of ${pluralize(values.length, 'value')} found in the input`,
    unsourced: count('missing') + count('close'),
    unexamined: [
      unknown > 0 && `${formatNumber(unknown)} could not be searched for`,
      derived > 0 && pluralize(derived, 'is not a direct quote', 'are not direct quotes'),
      off > 0 && `${formatNumber(off)} switched off`,
    ].filter((text) => text !== false),
    isComplete: found === values.length,
  };
}

import { isValidResult, isWithheld } from '../../../core/cases/batch.ts';
import type { Line } from '../../../core/cases/scorer.ts';
import { pluralize } from '../../../core/wording.ts';
import type { Tone } from '../../ui/Tone.tsx';
import { looksDamaged, toneOf } from '../answer/tone.ts';

/** A valid answer still fails its case if it misses an expected value. */
export function verdictOf({ result, misses, isAnswered, isUnscored }: Line): { tone: Tone; title: string } {
  if (!isValidResult(result)) return { tone: toneOf(result), title: result.title };
  if (misses.length === 0 && looksDamaged(result))
    return { tone: toneOf(result), title: 'Valid, but a value looks damaged' };
  if (misses.length === 0) return { tone: isUnscored ? 'hint' : 'good', title: result.title };
  const title =
    isAnswered || isWithheld(result)
      ? `Valid, but with ${pluralize(misses.length, 'value')} not as expected`
      : `${result.title}, with none of the expected values`;
  return { tone: 'error', title };
}

import { isValidResult, isWithheld } from '../../../core/cases/batch.ts';
import { type Line, TOOL_FIELD } from '../../../core/cases/line.ts';
import { pluralize } from '../../../core/wording.ts';
import type { Tone } from '../../ui/Tone.tsx';
import { looksDamaged, toneOf } from '../answer/tone.ts';

function faultOf({ result, misses, failedChecks = [], isAnswered }: Line): string {
  if (misses.some(({ field }) => field === TOOL_FIELD)) return 'Valid, but not the expected tool';
  if (!isAnswered && !isWithheld(result) && misses.length > 0 && misses.every(({ actual }) => actual === undefined))
    return `${result.title}, with none of the expected values`;
  const faults = [
    misses.length > 0 && `${pluralize(misses.length, 'value')} not as expected`,
    failedChecks.length > 0 && pluralize(failedChecks.length, 'failed check'),
  ];
  return `Valid, but with ${faults.filter(Boolean).join(' and ')}`;
}

/** A valid answer is green only if it was held against something, and met it. */
export function verdictOf(line: Line): { tone: Tone; title: string } {
  const { result, verdict } = line;
  if (!isValidResult(result)) return { tone: toneOf(result), title: result.title };
  if (verdict === 'wrong') return { tone: 'error', title: faultOf(line) };
  if (looksDamaged(result)) return { tone: toneOf(result), title: 'Valid, but a value looks corrupted' };
  if (verdict === 'correct')
    return { tone: 'good', title: line.checked.length > 0 ? 'Valid and correct' : 'Valid, and passes the checks' };
  return {
    tone: 'hint',
    title: verdict === 'pending' ? 'Valid, and not scored' : 'Valid, with no expected values to compare',
  };
}

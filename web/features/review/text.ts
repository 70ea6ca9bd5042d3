import { fieldName } from '../../../core/cases/line.ts';
import type { Doubt } from '../../../core/cases/review.ts';
import type { ReviewRow } from '../../../core/cases/review-rows.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, isObject, type Json } from '../../../core/json/value.ts';
import { pluralize } from '../../../core/wording.ts';

const MAX_NAMES = 4;
const REASONS: Record<Doubt['kind'], string> = {
  invalid: 'Not a valid answer',
  'not-found': 'Not in the document',
  check: 'Failed check',
  label: 'Differs from its label',
  variants: 'Variants disagree',
  repeats: 'Repeats disagree',
};

export function describeDoubt({ kind, names }: Doubt): string {
  const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
  return `${REASONS[kind]}: ${names.slice(0, MAX_NAMES).map(fieldName).join(', ') || 'the value'}${more}`;
}

export function valueText(value: Json | undefined, kind: ReviewRow['kind'] = 'value'): string {
  if (kind === 'tools') return asArray(value).join(' > ') || 'none';
  if (value === undefined) return 'absent';
  if (Array.isArray(value)) return pluralize(value.length, 'item');
  if (isObject(value)) return '';
  return typeof value === 'string' && !/^(?:null|absent|\s*)$/.test(value) ? value : stringify(value);
}

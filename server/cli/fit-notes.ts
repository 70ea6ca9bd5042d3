import type { Adaptation } from '../../core/adapt/adapt.ts';
import type { Treatment } from '../../core/adapt/fit/report.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import { WEIGHTS } from '../../core/rules/budgets.ts';
import { formatNumber, pluralize } from '../../core/wording.ts';

const NAMES_SHOWN = 8;

const TREATMENTS: Record<Treatment, string> = {
  enforced: 'Still enforced by the API',
  folded: 'Sent as entries in a list; only local validation checks their presence and what is said of each key',
  unlisted: 'Values listed in the description; only local validation checks them',
  text: 'Sent as JSON in a string; only local validation checks what is inside',
};

/** Rounds down, so that a score under a limit is never shown as the limit. */
export const formatScore = (score: number): string => formatNumber(Math.floor(score * 10 + 1e-6) / 10);

function someOf(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return `${names.slice(0, NAMES_SHOWN).join(', ')}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
}

/** A line for each way in which Fit sends fields, however many there are. */
export function fitAccount({ fields = [], changes }: Adaptation): string[] {
  const lines = Object.entries(TREATMENTS).flatMap(([treatment, label]) => {
    const names = fields.flatMap((each) => (each.treatment === treatment ? each.field : []));
    return names.length > 0 ? `${label} (${pluralize(names.length, 'field')}): ${someOf(names)}` : [];
  });
  const told = new Set(fields.flatMap(({ pointer, treatment }) => (treatment === 'enforced' ? [] : pointer)));
  const places = (cost: string): string[] => [
    ...new Set(changes.flatMap((each) => (each.cost === cost && !told.has(each.pointer) ? each.pointer || '/' : []))),
  ];
  const others = [
    ['Other constraints that only local validation checks', places('unenforced')],
    ['The model can write less than the original allows', places('narrowed')],
  ] as const;
  for (const [label, pointers] of others)
    if (pointers.length > 0) lines.push(`${label} (${pluralize(pointers.length, 'place')}): ${someOf(pointers)}`);
  return lines;
}

/** The command line's words for the first remedy of a "too complex" refusal. */
export const fitRemedy = ({ kind }: Diagnosis): string | undefined =>
  kind === 'too-complex'
    ? `Try Fit first: set \`fit: ${WEIGHTS.lowestRefused}\` in a draft file, or print the schema to send with \`formwork adapt FILE --fit ${WEIGHTS.lowestRefused}\`. If that is refused too or changes nothing, take a number a quarter below the score that it prints.`
    : undefined;

import { FORMATS, KEYWORDS, type Support } from '../schema/subset.ts';

const MEANINGS: Record<string, string> = {
  type: 'The kind of value. A list of types counts toward the 16 unions.',
  properties: 'The fields of an object. The model writes them in this order.',
  required: 'The fields that are always present. Each other field counts toward the 24 optional ones.',
  additionalProperties: 'Must be `false` on every object.',
  items: 'One schema for every item of the array.',
  minItems: 'Only 0 or 1.',
  enum: 'The allowed values: strings, numbers, booleans or null.',
  const: 'The one allowed value: a string, number, boolean or null.',
  anyOf: 'A union. Only annotations, `enum` and `const` may stand beside it.',
  allOf: 'Members that must all hold. Of several, none may hold `$ref`, `anyOf` or `allOf`.',
  $ref: 'A whole definition of the root, as `#/$defs/Name`. No recursion.',
  $defs: 'Definitions for `$ref`. Only the root’s can be referred to.',
  format: `One of ${[...FORMATS].map((format) => `\`${format}\``).join(', ')}.`,
  pattern: 'A regular expression without lookarounds, backreferences, `\\b` or large counts.',
  description: 'What the value means. The model reads it.',
  title: 'A short name for people.',
  default: 'Accepted on any type.',
};

const SUPPORT_LABELS: Record<Support, string> = {
  enforced: 'Enforced by the API',
  annotation: 'Accepted',
  remark: 'Accepted, except perhaps on an object',
  tolerated: 'Documented as refused, seen to pass, and perhaps not enforced',
  constraint: 'Rejected by the API: put it in the description',
  structure: 'Rejected by the API: it needs another shape',
};

/** What a keyword means to Claude, in Markdown. */
export function explainKeyword(name: string): string | undefined {
  const keyword = KEYWORDS.get(name);
  return keyword && `**${name}** · ${SUPPORT_LABELS[keyword.support]}\n\n${MEANINGS[name] ?? ''}`.trim();
}

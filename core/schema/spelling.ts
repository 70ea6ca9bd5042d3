import type { Json } from '../json/value.ts';
import { isTypeName, KEYWORDS, TYPES } from './subset.ts';
import { fits } from './well-formed.ts';

const squash = (name: string): string => name.normalize().toLowerCase().replace(/[_$-]/g, '');

/** Shorter names are too often other words, and longer ones are not typed by hand. A different digit is never a typo. */
const mayHaveTypo = (spelling: string): boolean => /^\D{4,30}$/.test(spelling);

/** Two names that are one typo apart become equal when each loses at most one letter. */
const variantsOf = (name: string): string[] => [
  name,
  ...Array.from(name, (_, at) => name.slice(0, at) + name.slice(at + 1)),
];

/** Finds the one of `names` that a name differs from by case and punctuation, or by a missing, added, wrong or swapped letter. */
export function spellerOf(names: readonly string[]): (name: string) => string | undefined {
  const bySpelling = new Map(names.map((name) => [squash(name), name]));
  let byVariant: Map<string, string> | undefined;
  return (name) => {
    const plain = squash(name);
    const exact = bySpelling.get(plain);
    if (exact || !mayHaveTypo(plain)) return exact;
    byVariant ??= new Map(
      [...bySpelling].flatMap(([spelling, meant]) =>
        mayHaveTypo(spelling) ? variantsOf(spelling).map((variant) => [variant, meant] as const) : [],
      ),
    );
    return variantsOf(plain)
      .map((variant) => byVariant?.get(variant))
      .find((meant) => meant && squash(meant)[0] === plain[0]);
  };
}

const nearestKeyword = spellerOf([...KEYWORDS.keys()].filter((name) => name !== '$id' && name !== '$schema'));
/** A schema repeats its few stray keywords, and is checked again at each keystroke. */
const spelled = new Map<string, string | undefined>();
const MAX_REMEMBERED = 1000;

function spellKeyword(name: string): string | undefined {
  if (spelled.size > MAX_REMEMBERED) spelled.clear();
  if (!spelled.has(name)) spelled.set(name, nearestKeyword(name));
  return spelled.get(name);
}

/** What other tools, and people, call a keyword. */
const OTHER_NAMES = new Map(
  Object.entries({
    description: 'desc',
    minimum: 'ge',
    maximum: 'le',
    exclusiveMinimum: 'gt',
    exclusiveMaximum: 'lt',
    pattern: 'regex',
    enum: 'choices options values allowed',
    properties: 'fields props',
    nullable: 'x-nullable',
  }).flatMap(([keyword, names]) => names.split(' ').map((name) => [name, keyword] as const)),
);

/** Never one that the value does not fit. */
export function keywordMeant(name: string, value: Json | undefined): string | undefined {
  const meant = OTHER_NAMES.get(name) ?? (name.startsWith('x-') ? undefined : spellKeyword(name));
  return meant && fits(meant, value) && (meant !== 'nullable' || value === true) ? meant : undefined;
}

const TYPE_SPELLINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    str: 'string',
    text: 'string',
    int: 'integer',
    long: 'integer',
    float: 'number',
    double: 'number',
    bool: 'boolean',
    list: 'array',
    dict: 'object',
    none: 'null',
  }),
);

/** The type that a name certainly stands for, as in Gemini's `STRING` or Python's `str`. */
export function typeNamed(name: Json | undefined): string | undefined {
  const lower = typeof name === 'string' || name === null ? String(name).toLowerCase() : '';
  return isTypeName(lower) ? lower : TYPE_SPELLINGS.get(lower);
}

export const typeMeant = spellerOf(TYPES);

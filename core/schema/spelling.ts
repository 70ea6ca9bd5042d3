import { KEYWORDS } from './subset.ts';

const squash = (name: string): string => name.normalize().toLowerCase().replace(/[_$-]/g, '');

/** Shorter names are too often other words, and longer ones are no slip. A digit is never one. */
const isSlippable = (spelling: string): boolean => /^\D{4,30}$/.test(spelling);

/** Two names that are one slip apart become equal when each loses at most one letter. */
const slipsOf = (name: string): string[] => [
  name,
  ...Array.from(name, (_, at) => name.slice(0, at) + name.slice(at + 1)),
];

/** Finds the one of `names` that a name differs from by case and punctuation, or by a missing, added, wrong or swapped letter. */
export function spellerOf(names: readonly string[]): (name: string) => string | undefined {
  const bySpelling = new Map(names.map((name) => [squash(name), name]));
  let bySlip: Map<string, string> | undefined;
  return (name) => {
    const plain = squash(name);
    const exact = bySpelling.get(plain);
    if (exact || !isSlippable(plain)) return exact;
    bySlip ??= new Map(
      [...bySpelling].flatMap(([spelling, meant]) =>
        isSlippable(spelling) ? slipsOf(spelling).map((slip) => [slip, meant] as const) : [],
      ),
    );
    return slipsOf(plain)
      .map((slip) => bySlip?.get(slip))
      .find((meant) => meant && squash(meant)[0] === plain[0]);
  };
}

const spellKeyword = spellerOf([...KEYWORDS.keys()].filter((name) => name !== '$id' && name !== '$schema'));

export const keywordMeant = (name: string): string | undefined =>
  name.startsWith('x-') ? undefined : spellKeyword(name);

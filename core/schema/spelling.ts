import { KEYWORDS } from './subset.ts';

const squash = (name: string): string => name.toLowerCase().replace(/[_$-]/g, '');

/** Shorter names are too often other words, and longer ones are no slip. */
const SLIPPABLE = { shortest: 4, longest: 30 };

const withOneLeftOut = (name: string): string[] => Array.from(name, (_, at) => name.slice(0, at) + name.slice(at + 1));

const NAMES = [...KEYWORDS.keys()].filter((name) => name !== '$id' && name !== '$schema');
const BY_SPELLING = new Map(NAMES.map((name) => [squash(name), name]));
let bySlip: Map<string, string> | undefined;

/** The keyword that a name differs from by case and punctuation, or by one missing, added, wrong or swapped letter. */
export function keywordMeant(name: string): string | undefined {
  const plain = squash(name);
  const exact = BY_SPELLING.get(plain);
  if (exact || name.startsWith('x-') || plain.length < SLIPPABLE.shortest || plain.length > SLIPPABLE.longest)
    return exact;
  // Two names that are one slip apart become equal when each loses at most one letter.
  bySlip ??= new Map(
    [...BY_SPELLING]
      .filter(([spelling]) => spelling.length >= SLIPPABLE.shortest)
      .flatMap(([spelling, keyword]) =>
        [spelling, ...withOneLeftOut(spelling)].map((slip) => [slip, keyword] as const),
      ),
  );
  const found = [plain, ...withOneLeftOut(plain)].map((slip) => bySlip?.get(slip)).find(Boolean);
  return found && squash(found)[0] === plain[0] ? found : undefined;
}

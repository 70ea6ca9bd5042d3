import search from 'approx-string-match';
import { type Folded, isAt, rangeOf, sliceOf } from './folded.ts';
import { addTo, type Occurrence } from './occurrence.ts';

const SEED = 4;
const MIN_LENGTH = 5;
const MAX_SEEDS = 24;
const MAX_HITS = 24;
const MAX_WINDOWS = 4;
const MAX_COMPARED = 128;
const LONG_HEAD = 56;
const TABLE = 1 << 16;

/** Each code shifts the earlier ones by four bits, so the fifth last has left the key. */
const nextKey = (key: number, code: number): number => ((key << 4) ^ Math.imul(code, 2531)) & (TABLE - 1);

type Seed = { gram: string; at: number };

/** A long value goes by its start: comparing is costly, and in two columns the rest is mixed with other text. */
const headOf = (phrase: string): string => (phrase.length > MAX_COMPARED ? phrase.slice(0, LONG_HEAD) : phrase);

function seedsOf(phrase: string): Seed[] {
  const step = Math.ceil((phrase.length - SEED + 1) / MAX_SEEDS);
  const seeds: Seed[] = [];
  for (let at = 0; at + SEED <= phrase.length; at += step) seeds.push({ gram: phrase.slice(at, at + SEED), at });
  return seeds;
}

/** Where each run of four codes stands. One that is everywhere points nowhere, so only its first places are kept. */
function findGrams(folded: Folded, grams: Set<string>): Map<string, number[]> {
  const wanted = new Map<number, string[]>();
  const isWanted = new Uint8Array(TABLE);
  for (const gram of grams) {
    let key = 0;
    for (let at = 0; at < SEED; at++) key = nextKey(key, gram.charCodeAt(at));
    isWanted[key] = 1;
    addTo(wanted, key, gram);
  }
  const hits = new Map<string, number[]>();
  // Apart from the loop, where a closure would cost an allocation for every code.
  function noteHit(key: number, from: number): void {
    const candidates = wanted.get(key) as string[];
    const index = candidates.findIndex((gram) => isAt(folded, from, gram));
    const gram = candidates[index];
    if (gram === undefined) return;
    addTo(hits, gram, from);
    if (hits.get(gram)?.length !== MAX_HITS) return;
    candidates.splice(index, 1);
    if (candidates.length === 0) isWanted[key] = 0;
  }
  const { codes, length } = folded;
  for (let at = 0, key = 0; at < length; at++) {
    key = nextKey(key, codes[at] as number);
    if (isWanted[key] !== 0) noteHit(key, at - SEED + 1);
  }
  return hits;
}

/** The places at which the most seeds agree that the phrase begins. A rare seed counts for more. */
function likelyStarts(seeds: Seed[], hits: Map<string, number[]>, slack: number): number[] {
  const votes = new Map<number, { start: number; weight: number; count: number }>();
  for (const { gram, at } of seeds) {
    const places = hits.get(gram) ?? [];
    for (const place of places) {
      const cell = Math.floor((place - at) / slack);
      const vote = votes.get(cell) ?? { start: place - at, weight: 0, count: 0 };
      vote.weight += 1 / Math.sqrt(places.length);
      vote.count++;
      votes.set(cell, vote);
    }
  }
  return [...votes.values()]
    .filter(({ count }) => count >= seeds.length / 8)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_WINDOWS)
    .map(({ start }) => start);
}

/** To whole words, so that `A-2041` shows beside all of `A-20417`. */
function widened({ wordStarts }: Folded, start: number, end: number, most: number): [number, number] | undefined {
  let [from, to] = [start, end];
  while (!wordStarts[from] && start - from <= most) from--;
  while (!wordStarts[to] && to - end <= most) to++;
  return start - from + to - end <= most ? [from, to] : undefined;
}

/** For each folded phrase, the text that is nearest to it, if at most a quarter of it differs. */
export function findNear(folded: Folded, phrases: string[]): Map<string, Occurrence> {
  const seeds = new Map(
    phrases.filter(({ length }) => length >= MIN_LENGTH).map((phrase) => [phrase, seedsOf(headOf(phrase))]),
  );
  const found = new Map<string, Occurrence>();
  if (seeds.size === 0) return found;
  const hits = findGrams(folded, new Set([...seeds.values()].flat().map(({ gram }) => gram)));
  for (const [phrase, own] of seeds) {
    const compared = headOf(phrase);
    const slack = Math.floor(compared.length / 4);
    let allowed = slack;
    for (const start of likelyStarts(own, hits, slack)) {
      const from = Math.max(start - slack, 0);
      const window = sliceOf(folded, from, Math.min(start + compared.length + slack, folded.length));
      for (const match of allowed < 0 ? [] : search(window, compared, allowed)) {
        const end = Math.min(from + match.end + phrase.length - compared.length, folded.length);
        const whole = widened(folded, from + match.start, end, slack + 1);
        if (!whole || match.errors > allowed) continue;
        found.set(phrase, { ...rangeOf(folded, ...whole), match: 'close' });
        allowed = match.errors - 1;
      }
    }
  }
  return found;
}

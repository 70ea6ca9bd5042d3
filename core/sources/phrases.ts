import type { Range } from '../json/tree.ts';
import { type Folded, isAt, rangeOf } from './folded.ts';
import { addTo } from './occurrence.ts';

const BASE = 0x01000193;
const BUCKETS = 4096;

/** Phrases are grouped by their first three codes, or by all of them if they are shorter. */
const bucketOf = (a: number, b = 0, c = 0): number => (a * 961 + b * 31 + c) % BUCKETS;

function hashOf(phrase: string): number {
  let hash = 0;
  for (let at = 0; at < phrase.length; at++) hash = (Math.imul(hash, BASE) + phrase.charCodeAt(at)) | 0;
  return hash;
}

/** Hashes are kept to 30 bits as keys, which the engine stores without boxing. */
const keyOf = (hash: number): number => hash >>> 2;

type Length = { length: number; power: number };
type Wanted = { phrase: string; ranges: Range[]; freeFrom: number };

/**
 * Finds all the folded phrases in one pass, each as whole words. At each word it tries the lengths of the phrases that
 * begin alike, by a rolling hash (Rabin and Karp), so that a try costs the same however long the phrase is.
 */
export function findPhrases(folded: Folded, phrases: Iterable<string>): Map<string, Range[]> {
  const found = new Map<string, Range[]>();
  const wanted = new Map<number, Wanted[]>();
  const lengths = new Map<number, Length[]>();
  const isUsed = new Uint8Array(BUCKETS);
  for (const phrase of phrases) {
    if (phrase === '' || found.has(phrase)) continue;
    const ranges: Range[] = [];
    found.set(phrase, ranges);
    addTo(wanted, keyOf(hashOf(phrase)), { phrase, ranges, freeFrom: 0 });
    const bucket = bucketOf(phrase.charCodeAt(0), phrase.charCodeAt(1) || 0, phrase.charCodeAt(2) || 0);
    isUsed[bucket] = 1;
    if (lengths.get(bucket)?.some(({ length }) => length === phrase.length)) continue;
    let power = 1;
    for (let count = 0; count < phrase.length; count++) power = Math.imul(power, BASE);
    addTo(lengths, bucket, { length: phrase.length, power });
  }

  const { codes, wordStarts, length: total } = folded;
  const hashes = new Int32Array(total + 1);
  for (let at = 0, hash = 0; at < total; at++) {
    hash = (Math.imul(hash, BASE) + (codes[at] as number)) | 0;
    hashes[at + 1] = hash;
  }

  function tryBucket(bucket: number, from: number): void {
    for (const { length, power } of lengths.get(bucket) as Length[]) {
      const to = from + length;
      if (to > total || wordStarts[to] !== 1) continue;
      const same = wanted.get(keyOf((hashes[to] as number) - Math.imul(hashes[from] as number, power)));
      if (!same) continue;
      for (const candidate of same) {
        if (from < candidate.freeFrom || candidate.phrase.length !== length || !isAt(folded, from, candidate.phrase))
          continue;
        candidate.ranges.push(rangeOf(folded, from, to));
        // A long phrase that overlaps itself would otherwise be compared again at every word.
        candidate.freeFrom = length > 32 ? to : from + 1;
      }
    }
  }

  for (let from = 0; from < total; from++) {
    if (wordStarts[from] === 0) continue;
    const a = codes[from] as number;
    const b = codes[from + 1];
    const c = codes[from + 2];
    if (isUsed[bucketOf(a, b, c)]) tryBucket(bucketOf(a, b, c), from);
    if (wordStarts[from + 2] && isUsed[bucketOf(a, b)]) tryBucket(bucketOf(a, b), from);
    if (wordStarts[from + 1] && isUsed[bucketOf(a)]) tryBucket(bucketOf(a), from);
  }
  return found;
}

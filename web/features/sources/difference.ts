const SIGNIFICANT = /[\p{L}\p{N}]/gu;
const ZERO_DECIMALS = /(?<=[.,]\d?)0{1,2}(?=\D*$)/;

/** A near miss cut into what agrees with the value, what differs, and what agrees again. Case and punctuation do not count. */
export function splitAtDifference(quote: string, value: string, isNumber: boolean): [string, string, string] {
  const compared = isNumber ? quote.replace(ZERO_DECIMALS, (zeros) => ' '.repeat(zeros.length)) : quote;
  const theirs = [...compared.matchAll(SIGNIFICANT)];
  const ours = value.match(SIGNIFICANT) ?? [];
  const agrees = (at: number): boolean => theirs.at(at)?.[0].toLowerCase() === ours.at(at)?.toLowerCase();
  const shorter = Math.min(theirs.length, ours.length);
  let before = 0;
  while (before < shorter && agrees(before)) before++;
  let after = 0;
  while (before + after < shorter && agrees(-1 - after)) after++;
  const differing = theirs.slice(before, theirs.length - after);
  const [first, last] = [differing[0], differing.at(-1)];
  if (!first || !last) return ['', quote, ''];
  const end = last.index + last[0].length;
  return [quote.slice(0, first.index), quote.slice(first.index, end), quote.slice(end)];
}

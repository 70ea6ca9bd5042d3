/**
 * For each new item, the index of the old one that it stands for, or -1. Each of `keys` in turn pairs the items that it
 * finds alike. One that is left takes the unpaired item that follows its neighbour's, as an edit leaves it in its place.
 */
export function pairItems<T>(before: T[], after: T[], ...keys: ((item: T) => string | undefined)[]): number[] {
  const pairs = after.map(() => -1);
  const taken = new Set<number>();
  const pair = (index: number, old: number): void => {
    pairs[index] = old;
    taken.add(old);
  };
  for (const keyOf of keys) {
    const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)];
    // Of several that are alike, one that has not moved is the likeliest.
    for (const [index, key] of before.length === after.length ? newKeys.entries() : [])
      if (key !== undefined && key === oldKeys[index] && pairs[index] === -1 && !taken.has(index)) pair(index, index);
    const waiting = new Map<string | undefined, number[]>();
    for (const [index, key] of [...oldKeys.entries()].reverse())
      if (key !== undefined && !taken.has(index)) {
        const alike = waiting.get(key) ?? [];
        alike.push(index);
        waiting.set(key, alike);
      }
    for (const [index, key] of newKeys.entries()) {
      const old = pairs[index] === -1 ? waiting.get(key)?.pop() : undefined;
      if (old !== undefined) pair(index, old);
    }
  }
  let next = 0;
  for (const index of pairs.keys()) {
    if (pairs[index] === -1 && next < before.length && !taken.has(next)) pair(index, next);
    if (pairs[index] !== -1) next = (pairs[index] ?? 0) + 1;
  }
  return pairs;
}

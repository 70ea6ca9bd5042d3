/** `reformatted` is the same value in another spelling. `close` is a near miss, which confirms nothing. */
export type Match = 'exact' | 'reformatted' | 'close';

export type Occurrence = { start: number; end: number; match: Match };

export const isConfirmed = ({ match }: { match: Match | 'none' }): boolean =>
  match === 'exact' || match === 'reformatted';

/** The index of the first of the items, which are in the text's order, that starts at or after an offset. */
export function firstFrom(items: readonly { start: number }[], offset: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((items[middle] as { start: number }).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function addTo<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Seeded choices: the same seed gives the same sample on every platform. */
export class Random {
  private state: number;
  private readonly turns = new WeakMap<object, number>();

  constructor(seed: number) {
    this.state = seed | 0;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (high - low + 1));
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  /** Goes round the items from a random start, so that neighbours differ. Calls with one `key` share a turn. */
  rotate<Item>(items: readonly Item[], key: object = items): Item {
    const turn = this.turns.get(key) ?? this.between(0, items.length - 1);
    this.turns.set(key, turn + 1);
    return items[turn % items.length] as Item;
  }

  text(alphabet: string, length: number): string {
    return Array.from({ length }, () => this.pick(alphabet)).join('');
  }
}

import { characterAt, OVER_BUDGET, stepOver } from './atoms.ts';
import type { Automaton, Lookaround, State } from './automaton.ts';

/** Never reset, so that states need no clearing between texts. */
let rounds = 0;

/** Follows every path through an automaton at once, so each character is read one time. */
export class NfaSimulation {
  private steps: number;
  private tables: Map<Lookaround, Uint8Array> | undefined;

  constructor(
    private readonly text: string,
    private readonly unicode: boolean,
  ) {
    this.steps = 5_000_000 + 100 * text.length;
  }

  /** Stops at the first match, unless given a table in which to mark where every match ends. */
  search({ start, backward }: Automaton, anchored: boolean, ends?: Uint8Array): boolean {
    const { text, unicode } = this;
    let pending: State[] = [start];
    let advanced: State[] = [];
    for (let at = backward ? text.length : 0; ; ) {
      const code = characterAt(text, at, backward, unicode);
      const round = ++rounds;
      while (pending.length > 0) {
        let state = pending.pop();
        for (; state && state.round !== round; state = state.next) {
          state.round = round;
          this.steps--;
          if (!state.next) {
            if (!ends) return true;
            ends[at] = 1;
          } else if (state.reads) {
            if (code >= 0 && state.reads(code)) advanced.push(state.next);
            break;
          } else if (state.fork) pending.push(state.fork);
          else if (state.boundary ? !state.boundary(text, at) : !this.holds(state.lookaround as Lookaround, at)) break;
        }
      }
      if (!anchored) advanced.push(start);
      if (code < 0 || advanced.length === 0) return false;
      if (this.steps < 0) throw OVER_BUDGET;
      const emptied = pending;
      pending = advanced;
      advanced = emptied;
      at = stepOver(code, at, backward);
    }
  }

  private holds(lookaround: Lookaround, at: number): boolean {
    this.tables ??= new Map();
    let table = this.tables.get(lookaround);
    if (!table) {
      table = new Uint8Array(this.text.length + 1);
      this.search(lookaround, false, table);
      this.tables.set(lookaround, table);
    }
    return (table[at] === 1) !== lookaround.negate;
  }
}

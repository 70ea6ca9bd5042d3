import type { AST } from '@eslint-community/regexpp';
import { boundaryTest, type CharacterTest, characterTest, OVER_BUDGET, type PositionTest } from './atoms.ts';

/** A state reads a character, checks its position or forks. One without `next` accepts. */
export type State = {
  reads: CharacterTest | undefined;
  boundary: PositionTest | undefined;
  lookaround: Lookaround | undefined;
  next: State | undefined;
  fork: State | undefined;
  /** The round of the simulation that last reached this state. */
  round: number;
};

export type Automaton = { start: State; backward: boolean };
export type Lookaround = Automaton & { negate: boolean };

const MAX_SIZE = 5_000;

/** Gives all states the same fields, which keeps the simulation's loop fast. */
function state({ reads, boundary, lookaround, next, fork }: Partial<State>): State {
  return { reads, boundary, lookaround, next, fork, round: 0 };
}

class Builder {
  private size = 0;
  private readonly lookarounds = new Map<AST.Node, Lookaround>();

  constructor(private readonly unicode: boolean) {}

  choice(alternatives: AST.Alternative[], end: State, backward: boolean): State {
    const starts = alternatives.map(({ elements }) => {
      this.grow();
      const lastFirst = backward ? elements : elements.toReversed();
      return lastFirst.reduce((next, element) => this.element(element, next, backward), end);
    });
    return starts.reduce((next, fork) => state({ next, fork }));
  }

  private grow(): void {
    if (++this.size > MAX_SIZE) throw OVER_BUDGET;
  }

  private element(node: AST.Element, next: State, backward: boolean): State {
    this.grow();
    switch (node.type) {
      case 'Backreference':
        throw OVER_BUDGET;
      case 'Group':
      case 'CapturingGroup':
        return this.choice(node.alternatives, next, backward);
      case 'Quantifier':
        return this.repeat(node, next, backward);
      case 'Assertion':
        return state(
          'alternatives' in node ? { lookaround: this.lookaround(node), next } : { boundary: boundaryTest(node), next },
        );
      default:
        return state({ reads: characterTest(node, this.unicode), next });
    }
  }

  private repeat({ element, min, max }: AST.Quantifier, end: State, backward: boolean): State {
    let start = end;
    let required = min;
    if (max === Infinity) {
      const loop = state({ next: end });
      loop.fork = this.element(element, loop, backward);
      start = min > 0 ? loop.fork : loop;
      required--;
    } else {
      for (let count = min; count < max; count++) {
        start = state({ next: end, fork: this.element(element, start, backward) });
      }
    }
    for (let count = 0; count < required; count++) start = this.element(element, start, backward);
    return start;
  }

  /** Read against its own direction, a lookaround accepts at just those positions where it holds. */
  private lookaround(node: AST.LookaroundAssertion): Lookaround {
    const backward = node.kind === 'lookahead';
    const built = this.lookarounds.get(node) ?? {
      start: this.choice(node.alternatives, state({}), backward),
      backward,
      negate: node.negate,
    };
    this.lookarounds.set(node, built);
    return built;
  }
}

/** Undefined for a pattern that no automaton of modest size can match: backreferences and huge counted repeats. */
export function buildAutomaton(tree: AST.Pattern, unicode: boolean): Automaton | undefined {
  try {
    return { start: new Builder(unicode).choice(tree.alternatives, state({}), false), backward: false };
  } catch {
    return undefined;
  }
}

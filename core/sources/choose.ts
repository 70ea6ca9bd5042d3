import type { Range } from '../json/tree.ts';
import { firstFrom, isConfirmed, type Occurrence } from './occurrence.ts';
import type { Found } from './search.ts';
import type { Field, Group, Leaf } from './values.ts';

/** What speaks for a place. A row's line outweighs a label, and elsewhere a label outweighs a sibling's line. */
const WEIGHTS = {
  label: 6,
  outerLabel: 3,
  root: 3,
  object: 5,
  row: 10,
  list: 3,
  inOrder: 0.8,
  exact: 0.3,
  first: 1.5,
  taken: -2.5,
  rowTaken: -30,
};
const NEAREST = 3;
const MAX_LABELLED = 8;
const MAX_SIBLINGS = 6;
const MAX_LABEL_PLACES = 200;

/** A sibling whose place is settled. */
type Anchor = { start: number; order: number };

/** What a group's values are placed by, the surest anchor first. */
type Context = { anchors: Anchor[]; weight: number };

const isName = ({ query: { written } }: Leaf): boolean => written.length >= 4 && /\p{L}/u.test(written);

/** Chooses among the places of each value that occurs several times. */
export class Chooser {
  readonly chosen = new Map<Leaf, Occurrence>();
  private readonly taken = new Set<number>();
  private readonly labelled = new Map<Field, Map<Occurrence[], Occurrence[]>>();
  private readonly contexts = new Map<Group, Context>();
  private lines: { start: number }[] | undefined;

  constructor(
    private readonly text: string,
    private readonly found: Found,
  ) {}

  private placesOf(leaf: Leaf): Occurrence[] {
    return this.found.occurrences.get(leaf.query) as Occurrence[];
  }

  private get lineStarts(): { start: number }[] {
    if (!this.lines) {
      this.lines = [{ start: 0 }];
      for (const { index, 0: breaks } of this.text.matchAll(/[\r\n\f]+/g))
        this.lines.push({ start: index + breaks.length });
    }
    return this.lines;
  }

  private lineOf(offset: number): number {
    return firstFrom(this.lineStarts, offset + 1) - 1;
  }

  /** The share of a field's words that stand before a place on its line or, for less, on the line above. */
  private labelShare({ words }: Field, { start }: Range): number {
    if (words.length === 0) return 0;
    const line = this.lineOf(start);
    const [above, own] = [this.lineStarts[line - 1]?.start ?? 0, this.lineStarts[line]?.start ?? 0];
    let sum = 0;
    for (const word of words) {
      const places = this.found.words.get(word) as Range[];
      const last = places[firstFrom(places, start) - 1];
      if (last && last.start >= above) sum += (last.start >= own ? 0.8 : 0.3) + 0.2 / (1 + (start - last.end) / 20);
    }
    return sum / words.length;
  }

  private labelScore(field: Field, place: Range): number {
    return (
      WEIGHTS.label * this.labelShare(field, place) +
      (field.parent ? WEIGHTS.outerLabel * this.labelShare(field.parent, place) : 0)
    );
  }

  /** From 0 to 1. The same line counts most, then the lines below, as a row goes on downward. */
  private closeness(anchor: number, offset: number): number {
    const lines = this.lineOf(offset) - this.lineOf(anchor);
    if (lines === 0) return 0.85 + 0.15 / (1 + Math.abs(offset - anchor) / 20);
    return (lines > 0 ? 0.9 : 0.7) / (1 + Math.abs(lines));
  }

  /** The best labelled places of a value under a field's name, which are the same for every row. */
  private bestLabelled(field: Field, places: Occurrence[]): Occurrence[] {
    const known = this.labelled.get(field) ?? new Map<Occurrence[], Occurrence[]>();
    this.labelled.set(field, known);
    let best = known.get(places);
    if (!best) {
      const labels = [...field.words, ...(field.parent?.words ?? [])].map(
        (word) => this.found.words.get(word) as Range[],
      );
      const rarest = labels.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length)[0] ?? [];
      const tried =
        places.length <= MAX_LABEL_PLACES
          ? places
          : new Set(rarest.slice(0, MAX_LABEL_PLACES).flatMap(({ end }) => places[firstFrom(places, end)] ?? []));
      best = [...tried]
        .map((place) => ({ place, score: this.labelScore(field, place) }))
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_LABELLED)
        .map(({ place }) => place);
      known.set(places, best);
    }
    return best;
  }

  /** Only a few places can win, so a value that stands on every page costs no more than another. */
  private candidates(leaf: Leaf, near: number[], isInRow: boolean): Occurrence[] {
    const places = this.placesOf(leaf);
    if (places.length <= 2 * NEAREST) return places;
    const nearest: Occurrence[] = [];
    for (const offset of near.length > 0 ? near : [0]) {
      const index = firstFrom(places, offset);
      nearest.push(...places.slice(Math.max(index - NEAREST, 0), index + NEAREST));
    }
    return isInRow ? nearest : [places[0] as Occurrence, ...nearest, ...this.bestLabelled(leaf.field, places)];
  }

  private settle(leaf: Leaf, candidates: Occurrence[], score: (place: Occurrence) => number): Anchor {
    let [best, bestScore] = [candidates[0] as Occurrence, Number.NEGATIVE_INFINITY];
    for (const place of candidates.length > 1 ? candidates : []) {
      const total = score(place) + this.labelScore(leaf.field, place) + (place.match === 'exact' ? WEIGHTS.exact : 0);
      if (total > bestScore || (total === bestScore && place.start < best.start)) [best, bestScore] = [place, total];
    }
    this.chosen.set(leaf, best);
    this.taken.add(best.start);
    return { start: best.start, order: leaf.order };
  }

  private settleBeside(leaf: Leaf, anchors: Anchor[], weight: number): Anchor {
    if (this.placesOf(leaf).length === 1) return this.anchorAt(leaf);
    const candidates = this.candidates(
      leaf,
      anchors.slice(0, 2).map(({ start }) => start),
      weight === WEIGHTS.row && anchors.length > 0,
    );
    return this.settle(leaf, candidates, ({ start }) => {
      let best = 0;
      for (const anchor of anchors) {
        const isInOrder = start > anchor.start === leaf.order > anchor.order;
        best = Math.max(
          best,
          (weight * (anchor === anchors[0] ? 1 : 0.85) + (isInOrder ? WEIGHTS.inOrder : 0)) *
            this.closeness(anchor.start, start),
        );
      }
      // With no row to go by, the first mention, as in a letterhead, is the likeliest.
      if (leaf.group.kind === 'root' && start === this.placesOf(leaf)[0]?.start) best += WEIGHTS.first;
      return best + (this.taken.has(start) ? WEIGHTS.taken : 0);
    });
  }

  /** Lower for a value that says more about where its group stands. A short one may occur just once by chance. */
  private commonness(leaf: Leaf): number {
    const places = this.placesOf(leaf);
    const isNearMiss = !isConfirmed(places[0] as Occurrence);
    return (
      places.length + (leaf.query.written.length < 4 ? 1.5 : 0) + (isName(leaf) ? 0 : 0.25) + (isNearMiss ? 0.5 : 0)
    );
  }

  private anchorAt(leaf: Leaf): Anchor {
    const start = this.chosen.get(leaf)?.start;
    return start === undefined ? this.settle(leaf, this.placesOf(leaf), () => 0) : { start, order: leaf.order };
  }

  /** A group stands where its values that occur once do, or else where its rarest meets the most of the others. */
  private anchorsOf(group: Group, previous: Anchor | undefined): Anchor[] {
    const inner = group.kind === 'row' ? group.groups.filter(({ kind }) => kind === 'object') : [];
    const members = group.leaves
      .concat(...inner.map(({ leaves }) => leaves))
      .filter((leaf) => this.placesOf(leaf).length > 0)
      .sort((a, b) => this.commonness(a) - this.commonness(b))
      .slice(0, MAX_SIBLINGS);
    const unique = members.filter((leaf) => this.commonness(leaf) < 2);
    const [rarest, ...others] = members;
    if (!rarest || unique.length > 0 || group.kind === 'root') return unique.map((leaf) => this.anchorAt(leaf));
    const weight = WEIGHTS[group.kind];
    const score = ({ start }: Occurrence): number => {
      let sum = this.taken.has(start) ? WEIGHTS[group.kind === 'row' && isName(rarest) ? 'rowTaken' : 'taken'] : 0;
      if (previous && start > previous.start)
        sum += WEIGHTS.inOrder + WEIGHTS.list * this.closeness(previous.start, start);
      for (const places of others.map((leaf) => this.placesOf(leaf))) {
        const index = firstFrom(places, start);
        const around = places.slice(Math.max(index - 1, 0), index + 2).filter((place) => place.start !== start);
        sum += weight * Math.max(0, ...around.map((place) => this.closeness(start, place.start)));
      }
      return sum;
    };
    return [this.settle(rarest, this.candidates(rarest, previous ? [previous.start + 1] : [], false), score)];
  }

  private contextOf(group: Group): Context {
    const outer = group.parent && this.contexts.get(group.parent);
    if (group.kind === 'object' && outer?.weight === WEIGHTS.row) return outer;
    const weight = WEIGHTS[group.kind];
    if (group.kind === 'list') return { weight, anchors: group.parent?.kind === 'root' ? [] : (outer?.anchors ?? []) };
    const rowAbove = group.kind === 'row' && group.before ? this.contexts.get(group.before) : undefined;
    return { weight, anchors: this.anchorsOf(group, rowAbove?.anchors[0] ?? outer?.anchors[0]) };
  }

  /** `groups` are in the answer's order, each before those inside it. */
  chooseAll(groups: Group[]): void {
    for (const group of groups) {
      const context = this.contextOf(group);
      this.contexts.set(group, context);
      let { anchors } = context;
      for (const leaf of group.leaves) {
        if (this.chosen.has(leaf) || this.placesOf(leaf).length === 0) continue;
        const settled = this.settleBeside(leaf, anchors, context.weight);
        if (group.kind === 'list') anchors = [settled];
      }
    }
  }
}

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
  taken: -2.5,
  rowTaken: -30,
};
const NEAREST = 3;
const MAX_LABELLED = 8;
const MAX_SIBLINGS = 6;
const MAX_LABEL_PLACES = 200;

/** A sibling whose place is settled. */
type Anchor = { start: number; order: number };

/** Chooses among the places of each value that occurs several times. */
export class Chooser {
  readonly chosen = new Map<Leaf, Occurrence>();
  private readonly taken = new Set<number>();
  private readonly labelled = new Map<Field, Map<Occurrence[], Occurrence[]>>();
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
    const nearest = (near.length > 0 ? near : [0]).flatMap((offset) => {
      const index = firstFrom(places, offset);
      return places.slice(Math.max(index - NEAREST, 0), index + NEAREST);
    });
    return isInRow ? nearest : [...nearest, ...this.bestLabelled(leaf.field, places)];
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
    const candidates = this.candidates(
      leaf,
      anchors.map(({ start }) => start),
      weight === WEIGHTS.row && anchors.length > 0,
    );
    return this.settle(leaf, candidates, ({ start }) => {
      let best = 0;
      for (const anchor of anchors) {
        const isInOrder = start > anchor.start === leaf.order > anchor.order;
        best = Math.max(best, (weight + (isInOrder ? WEIGHTS.inOrder : 0)) * this.closeness(anchor.start, start));
      }
      return best + (this.taken.has(start) ? WEIGHTS.taken : 0);
    });
  }

  /** A group's place is that of its rarest value, where the most of its other values stand too. */
  private anchorOf(group: Group, previous: Anchor | undefined): Anchor | undefined {
    const members = [group, ...group.groups.filter(({ kind }) => kind === 'object')]
      .flatMap(({ leaves }) => leaves)
      .filter((leaf) => this.placesOf(leaf).length > 0);
    const rarity = (leaf: Leaf): number => {
      const places = this.placesOf(leaf);
      // A short value that stands only once may still stand there by chance.
      return (
        places.length +
        (leaf.query.written.length < 4 ? 1.5 : 0) +
        (leaf.isNumber ? 0.25 : 0) +
        (isConfirmed(places[0] as Occurrence) ? 0 : 1)
      );
    };
    const [rarest, ...others] = members.sort((a, b) => rarity(a) - rarity(b));
    if (!rarest) return undefined;
    const settled = this.chosen.get(rarest);
    if (settled) return { start: settled.start, order: rarest.order };
    const siblings = others.slice(0, MAX_SIBLINGS).map((leaf) => this.placesOf(leaf));
    const weight = WEIGHTS[group.kind];
    return this.settle(rarest, this.candidates(rarest, previous ? [previous.start + 1] : [], false), ({ start }) => {
      let score = this.taken.has(start)
        ? WEIGHTS[group.kind === 'row' && rarest.query.written.length >= 4 && !rarest.isNumber ? 'rowTaken' : 'taken']
        : 0;
      if (previous && start > previous.start)
        score += WEIGHTS.inOrder + WEIGHTS.list * this.closeness(previous.start, start);
      for (const places of siblings) {
        const index = firstFrom(places, start);
        const around = places.slice(Math.max(index - 1, 0), index + 2).filter((place) => place.start !== start);
        score += weight * Math.max(0, ...around.map((place) => this.closeness(start, place.start)));
      }
      return score;
    });
  }

  /** `groups` are in the answer's order, each before those inside it. */
  chooseAll(groups: Group[]): void {
    const context = new Map<Group, { parent: Group; before?: Group }>();
    const anchorsOf = new Map<Group, { anchors: Anchor[]; weight: number }>();
    for (const group of groups) {
      for (const [index, child] of group.groups.entries())
        context.set(child, { parent: group, before: group.groups[index - 1] });
      const { parent, before } = context.get(group) ?? {};
      const outer = parent && anchorsOf.get(parent);
      const previous = (group.kind === 'row' && before && anchorsOf.get(before)?.anchors[0]) || outer?.anchors[0];
      let anchors: Anchor[];
      let weight = WEIGHTS[group.kind];
      if (group.kind === 'object' && outer?.weight === WEIGHTS.row) [anchors, weight] = [outer.anchors, outer.weight];
      else if (group.kind === 'list') anchors = parent?.kind === 'root' ? [] : (outer?.anchors ?? []);
      else if (group.kind === 'root')
        anchors = group.leaves
          .filter((leaf) => this.placesOf(leaf).length === 1)
          .slice(0, MAX_SIBLINGS)
          .map((leaf) => this.settleBeside(leaf, [], 0));
      else anchors = [this.anchorOf(group, previous) ?? []].flat();
      anchorsOf.set(group, { anchors, weight });
      let last: Anchor | undefined;
      for (const leaf of group.leaves) {
        if (this.chosen.has(leaf) || this.placesOf(leaf).length === 0) continue;
        last = this.settleBeside(leaf, group.kind === 'list' && last ? [last] : anchors, weight);
      }
    }
  }
}

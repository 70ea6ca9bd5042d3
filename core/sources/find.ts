import type { Range } from '../json/tree.ts';
import type { Json } from '../json/value.ts';
import { Chooser } from './choose.ts';
import { type Derivation, deriver } from './derived.ts';
import { firstFrom, isConfirmed, type Match } from './occurrence.ts';
import { searchText } from './search.ts';
import { type Field, type Leaf, rootField, valuesOf } from './values.ts';

export type Source = {
  pointer: string;
  match: Match | 'none';
  /** Offsets into the text. */
  start?: number;
  end?: number;
  /** Where the value occurs several times: up to 50 places around the chosen one, which is among them. */
  places?: Range[];
  /** Set for a value that the text does not confirm, and that is plainly no quotation. */
  derivation?: Derivation;
};

const MAX_PLACES = 50;

/** For each string and number of a value, in its order, the place in a text that it came from. */
export function findSources(value: unknown, text: string, { schema }: { schema?: unknown } = {}): Source[] {
  return sourcesOf(value as Json, text, rootField(schema as Json | undefined));
}

export function sourcesOf(value: Json, text: string, field: Field): Source[] {
  const { leaves, groups, queries, words } = valuesOf(value, field);
  const found = searchText(text, queries, words);
  const chooser = new Chooser(text, found);
  chooser.chooseAll(groups);
  const isFound = (leaf: Leaf): boolean => isConfirmed(chooser.chosen.get(leaf) ?? { match: 'none' });
  const derivationOf = deriver(leaves, isFound, text, found.words);
  return leaves.map((leaf) => {
    const chosen = chooser.chosen.get(leaf);
    const { pointer } = leaf;
    const source: Source = chosen
      ? { pointer, match: chosen.match, start: chosen.start, end: chosen.end }
      : { pointer, match: 'none' };
    const places = found.occurrences.get(leaf.query) ?? [];
    if (chosen && places.length > 1) {
      const from = Math.max(Math.min(firstFrom(places, chosen.start) - MAX_PLACES / 2, places.length - MAX_PLACES), 0);
      source.places = places.slice(from, from + MAX_PLACES);
    }
    const derivation = isFound(leaf) ? undefined : derivationOf(leaf);
    if (derivation) source.derivation = derivation;
    return source;
  });
}

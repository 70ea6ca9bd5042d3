import { toPointer } from '../json/pointer.ts';
import { asArray } from '../json/value.ts';
import type { Site } from '../schema/walk.ts';
import type { SchemaDocument } from './document.ts';

export type Counted = { document: SchemaDocument; site: Site; times: number };

export type Tally = {
  /** Counted without following references, which is all the API is known to count. */
  certain: number;
  total: number;
  items: Counted[];
};

export type Budgets = {
  optional: Tally;
  unions: Tally;
  strictTools: SchemaDocument[];
  risk: {
    /** An estimate, in which 1 is the least that has been seen to fail. */
    level: number;
    /** The sum of the `WEIGHTS`, with references followed. */
    score: number;
    /** What weighs most, heaviest first; `times` is its weight. */
    parts: Counted[];
    crowded: Counted[];
    richUnions: Counted[];
  };
};

/** One published fit: no request that scored under 72 on these weights was refused. */
export const WEIGHTS = { property: 1, union: 1.5, array: 3, enumMember: 0.3, lowestRefused: 72 } as const;
/** Twelve nullable properties in one object have passed, and thirteen optional unions have failed. */
export const CROWDED_OBJECT = 13;
const RICH_UNION = { branches: 8, properties: 3 };

const hasBranches = ({ keys, types }: Site): boolean =>
  types.length > 1 || keys.includes('anyOf') || keys.includes('oneOf');

function add(tally: Tally, item: Counted, certain: boolean): void {
  tally.items.push(item);
  tally.total += item.times;
  if (certain) tally.certain++;
}

/** Sums the output schema and the strict tools, as the API does. */
export function countBudgets(all: SchemaDocument[]): Budgets {
  const documents = all.filter(({ usage }) => usage.strict);
  const optional: Tally = { certain: 0, total: 0, items: [] };
  const unions: Tally = { certain: 0, total: 0, items: [] };
  const parts: Counted[] = [];
  const crowded: Counted[] = [];
  const richUnions: Counted[] = [];
  let score = 0;
  let densest = 0;

  for (const document of documents) {
    const { targets, uses } = document.references;
    const resolved = (site: Site): Site => (site.reference === undefined ? site : (targets.get(site) ?? site));
    const timesOf = (site: Site): number => (site.enforced ? (uses.get(site.definition) ?? 0) : 0);
    const unused = new Set<Site | undefined>();
    for (const site of document.sites) {
      // Definitions below the root cannot be referred to, so nothing in them counts.
      if ((site.isDefinition && site.definition !== site) || (unused.size > 0 && unused.has(site.parent))) {
        unused.add(site);
        continue;
      }
      const times = timesOf(site);
      if (times === 0) continue;
      let weight =
        (site.keys.includes('enum') ? WEIGHTS.enumMember * asArray(site.schema.enum).length : 0) +
        (site.types.includes('array') ? WEIGHTS.array : 0);
      let loose = 0;
      let richBranches = 0;
      for (const child of site.children) {
        const { isProperty, isOptional } = child;
        const isUnion = (isProperty || child.keyword === 'items') && hasBranches(resolved(child));
        if (isOptional) add(optional, { document, site: child, times }, !site.definition);
        if (isUnion)
          add(unions, { document, site: child, times }, isProperty && !site.definition && hasBranches(child));
        weight += (isProperty ? WEIGHTS.property : 0) + (isUnion ? WEIGHTS.union : 0);
        if (isOptional || (isUnion && isProperty)) loose++;
        if (child.keyword === 'anyOf' && resolved(child).children.length >= RICH_UNION.properties) richBranches++;
      }
      if (weight > 0) parts.push({ document, site, times: weight * times });
      if (loose >= CROWDED_OBJECT) crowded.push({ document, site, times: loose });
      if (richBranches >= RICH_UNION.branches) richUnions.push({ document, site, times: richBranches });
      score += weight * times;
      densest = Math.max(densest, loose / CROWDED_OBJECT, richBranches / RICH_UNION.branches);
    }
  }

  // Sums of 0.3 drift, and a limit is compared with this.
  score = Math.round(score * 10) / 10;
  return {
    optional,
    unions,
    strictTools: documents.filter(({ usage }) => usage.use === 'tool'),
    risk: {
      score,
      level: Math.max(score / WEIGHTS.lowestRefused, densest),
      parts: parts.sort((a, b) => b.times - a.times).slice(0, 8),
      crowded,
      richUnions,
    },
  };
}

export const budgetsOf = (document: SchemaDocument): Budgets => countBudgets([document]);

/** A site's place in the answer, such as `save_order: lines[].sku`. */
export function describeSite({ document, site }: Pick<Counted, 'document' | 'site'>): string {
  let place = '';
  for (let at: Site | undefined = site; at?.parent; at = at.parent) {
    if (at.isProperty || at.isDefinition) place = `.${at.name}${place}`;
    else if (at.keyword === 'items') place = `[]${place}`;
  }
  const { label } = document.usage;
  return [label, place.replace(/^\./, '')].filter(Boolean).join(': ') || 'the root';
}

export const pointerOf = ({ document, site }: Pick<Counted, 'document' | 'site'>): string =>
  toPointer(document.usage.path) + site.pointer;

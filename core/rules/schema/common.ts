import { asArray, entriesOf, type Json, type JsonObject, replaceEntries } from '../../json/value.ts';
import { closedObject, moveToDescription } from '../../schema/rewrites.ts';
import { isDescriptive, KEYWORDS } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import type { Example, Fix } from '../rule.ts';

/** An example whose only property has this schema. */
export const withField = (schema: Json, name = 'field'): Example => ({ schema: closedObject([[name, schema]]) });

export const quoted = (names: readonly unknown[]): string => names.map((name) => `\`${name}\``).join(', ');

/** The type that the API names in its message. */
export const apiType = ({ types }: Site, fallback = 'object'): string =>
  types.find((type) => type !== 'null') ?? fallback;

export const notSupported = (site: Site, keyword: string): string =>
  `For '${apiType(site, KEYWORDS.get(keyword)?.type)}' type, property '${keyword}' is not supported`;

export const isObjectSite = ({ types }: Site): boolean => types.includes('object');

export const unionKeyword = ({ anyOf, oneOf }: JsonObject): 'anyOf' | 'oneOf' | undefined =>
  Array.isArray(anyOf) ? 'anyOf' : Array.isArray(oneOf) ? 'oneOf' : undefined;

const BESIDE_UNION = new Set(['anyOf', 'oneOf', 'enum', 'const']);

/** Whether a keyword gives a schema a shape of its own beside its branches. */
export function isShaping(keyword: string): boolean {
  const support = KEYWORDS.get(keyword)?.support;
  return (support === 'enforced' || support === 'structure') && !BESIDE_UNION.has(keyword) && !isDescriptive(keyword);
}

const shapingKeys = new WeakMap<Site, string[]>();

/** A member that says only part of what its parent means, so that on its own it may look untyped or open. */
export function isFragment({ keyword, parent }: Site): boolean {
  if (!parent || (keyword !== 'allOf' && keyword !== 'anyOf' && keyword !== 'oneOf')) return false;
  if (keyword === 'allOf' && (parent.schema.allOf as Json[]).length > 1) return true;
  if (!shapingKeys.has(parent)) shapingKeys.set(parent, parent.keys.filter(isShaping));
  return shapingKeys.get(parent)?.some((key) => key !== keyword) || isFragment(parent);
}

export function describeInstead({ schema }: Site, keywords: readonly string[]): Fix {
  return {
    title: `Move ${quoted(keywords)} into the description`,
    safe: false,
    rewrite: () => moveToDescription(schema, keywords),
  };
}

export function remove({ schema }: Site, keyword: string, safe = true): Fix {
  return { title: `Remove \`${keyword}\``, safe, rewrite: () => void delete schema[keyword] };
}

/** In place, since a sweep may take thousands of items out of one list. */
export function removeItem(list: Json | undefined, item: Json): void {
  const items = asArray(list);
  for (let at = items.indexOf(item); at >= 0; at = items.indexOf(item, at)) items.splice(at, 1);
}

/** A fix that gives a schema other keywords, worked out when it is applied. Nothing happens if there are none. */
export function reshape({ schema }: Site, title: string, safe: boolean, build: () => JsonObject | undefined): Fix {
  const rewrite = (): void => {
    const built = build();
    if (built) replaceEntries(schema, entriesOf(built));
  };
  return { title, safe, reshapes: true, rewrite };
}

/** Merges a schema with its `allOf` members and its `$ref`, if one schema can say it all. */
export function mergeFix(
  site: Site,
  document: SchemaDocument,
  title: string,
  merged = document.previewMerge([site.schema], site),
): Fix | undefined {
  if (typeof merged === 'string') return undefined;
  return reshape(site, title, !merged.changesMeaning, () => {
    const current = document.merge([site.schema], site);
    return typeof current === 'string' ? undefined : current.schema;
  });
}

import { identityOf } from '../../../json/identity.ts';
import { asArray, type Json, type JsonObject, numberOf } from '../../../json/value.ts';
import { pluralize } from '../../../wording.ts';
import type { Evaluator } from '../evaluator.ts';
import { type Evaluation, fail, within } from '../failure.ts';
import type { Check, Keywords } from '../keyword.ts';
import { sizeKeywords } from './sizes.ts';

export function prefixLength(schema: JsonObject, evaluator: Evaluator): number {
  return evaluator.knows('prefixItems') ? asArray(schema.prefixItems).length : 0;
}

function compileTuple(schemas: Json, evaluator: Evaluator): Check<unknown[]> {
  return (items) =>
    evaluator.every(asArray(schemas), (schema, index) =>
      index < items.length ? within(index, evaluator.apply(schema, items[index])) : undefined,
    );
}

function compileRest(keyword: string, schema: Json, start: number, evaluator: Evaluator): Check<unknown[]> {
  if (schema === false) {
    return ({ length }) =>
      length > start
        ? fail(keyword, () => `Must have at most ${pluralize(start, 'item')}, but has ${length}.`)
        : undefined;
  }
  const check = (item: unknown, index: number): Evaluation =>
    index < start ? undefined : within(index, evaluator.apply(schema, item));
  return (items) => evaluator.every(items, check);
}

function compileContains(wanted: Json, schema: JsonObject, evaluator: Evaluator): Check<unknown[]> {
  const counts = evaluator.knows('minContains') ? schema : {};
  const least = numberOf(counts.minContains) ?? 1;
  const most = numberOf(counts.maxContains) ?? Infinity;
  return (items) => {
    let found = 0;
    let undecided: Evaluation;
    for (const [index, item] of items.entries()) {
      if (found >= least && most === Infinity) return undefined;
      const failure = evaluator.apply(wanted, item);
      if (!failure) found++;
      else if (failure.unchecked) undecided ??= within(index, failure);
    }
    if (found >= least && found <= most) return most === Infinity ? undefined : undecided;
    const [words, limit] = found < least ? ['at least', least] : ['at most', most];
    const message = (): string =>
      `Must have ${words} ${pluralize(limit, 'item')} matching \`contains\`, but has ${found}.`;
    return undecided ?? fail('contains', message);
  };
}

function checkUnique(items: unknown[]): Evaluation {
  if (items.length < 2) return undefined;
  const firstPlaces = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const identity = identityOf(item);
    const first = firstPlaces.get(identity);
    if (first !== undefined) {
      return fail('uniqueItems', () => `Must not repeat an item, but [${first}] and [${index}] are equal.`);
    }
    firstPlaces.set(identity, index);
  }
  return undefined;
}

export const ARRAY_KEYWORDS: Keywords = {
  prefixItems: { type: 'array', compile: (schemas, _, evaluator) => compileTuple(schemas, evaluator) },
  items: {
    type: 'array',
    compile: (items, schema, evaluator) =>
      Array.isArray(items)
        ? compileTuple(items, evaluator)
        : compileRest('items', items, prefixLength(schema, evaluator), evaluator),
  },
  additionalItems: {
    type: 'array',
    compile: (rest, { items }, evaluator) =>
      Array.isArray(items) ? compileRest('additionalItems', rest, items.length, evaluator) : undefined,
  },
  contains: { type: 'array', compile: compileContains },
  uniqueItems: { type: 'array', compile: (unique) => (unique === true ? checkUnique : undefined) },
  ...sizeKeywords('Items', { type: 'array', one: 'item', many: 'items', sizeOf: (items: unknown[]) => items.length }),
};

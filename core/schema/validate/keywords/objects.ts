import { asArray, asObject, entriesOf, getOwn, type Json, type JsonObject, keysOf } from '../../../json/value.ts';
import { type Matcher, matcherFor } from '../../../pattern/match.ts';
import type { Evaluator } from '../evaluator.ts';
import { type Evaluation, type Failure, fail, within } from '../failure.ts';
import type { Check, Keyword, Keywords } from '../keyword.ts';
import { show } from '../wording.ts';
import { patternUnchecked } from './scalars.ts';
import { sizeKeywords } from './sizes.ts';

type PatternProperty = { pattern: string; matcher: Matcher; schema: Json };

export const has = (object: JsonObject, key: string): boolean => getOwn(object, key) !== undefined;

/** Keys in the order of the text, so that violations come in that order too. */
function everyMember(
  evaluator: Evaluator,
  object: JsonObject,
  check: (key: string, value: Json) => Evaluation,
): Evaluation {
  return evaluator.every(evaluator.thorough ? keysOf(object) : Object.keys(object), (key) => {
    const value = object[key];
    return value === undefined ? undefined : check(key, value);
  });
}

function patternPropertiesOf(schema: JsonObject): PatternProperty[] {
  return entriesOf(asObject(schema.patternProperties)).flatMap(([pattern, schema]) => {
    const matcher = matcherFor(pattern);
    return matcher ? [{ pattern, matcher, schema }] : [];
  });
}

/** Tells whether `properties` or `patternProperties` speaks for a key. */
export function declaresKey(schema: JsonObject, evaluator: Evaluator): (key: string) => boolean {
  const properties = asObject(schema.properties);
  const patterns = schema.patternProperties ? patternPropertiesOf(schema) : [];
  return (key) =>
    Object.hasOwn(properties, key) || patterns.some(({ matcher }) => evaluator.match(matcher, key) !== false);
}

export function checkUndeclared(
  keyword: string,
  schema: Json,
  object: JsonObject,
  isDeclared: (key: string) => boolean,
  evaluator: Evaluator,
): Evaluation {
  return everyMember(evaluator, object, (key, value) => {
    if (isDeclared(key)) return undefined;
    if (schema !== false) return within(key, evaluator.apply(schema, value));
    return { ...fail(keyword, () => `The property ${show(key)} is not allowed.`), step: key };
  });
}

function compileRequired(keyword: string, names: Json, condition: string, evaluator: Evaluator): Check<JsonObject> {
  const keys = asArray(names).filter((name) => typeof name === 'string');
  return (object) =>
    evaluator.every(keys, (key) =>
      has(object, key) ? undefined : fail(keyword, () => `Must have the property ${show(key)}${condition}.`),
    );
}

function dependencies(keyword: string): Keyword['compile'] {
  return (argument, _, evaluator) => {
    const rules = entriesOf(asObject(argument)).map(([key, needs]): [string, Check<JsonObject>] => [
      key,
      Array.isArray(needs)
        ? compileRequired(keyword, needs, `, because it has ${show(key)}`, evaluator)
        : (object) => evaluator.apply(needs, object),
    ]);
    return (object: JsonObject) =>
      evaluator.every(rules, ([key, check]) => (has(object, key) ? check(object) : undefined));
  };
}

function badName(key: string, failure: Failure): Failure {
  let leaf = failure;
  while (leaf.parts?.[0]) leaf = leaf.parts[0];
  const message = (): string => `The property name ${show(key)} is not allowed. ${leaf.reason?.message()}`;
  return { ...fail('propertyNames', message), step: key, unchecked: failure.unchecked };
}

export const OBJECT_KEYWORDS: Keywords = {
  properties: {
    type: 'object',
    compile(argument, _, evaluator) {
      const properties = asObject(argument);
      const check = (key: string, value: Json): Evaluation =>
        within(key, evaluator.apply(getOwn(properties, key), value));
      return (object: JsonObject) => everyMember(evaluator, object, check);
    },
  },
  patternProperties: {
    type: 'object',
    compile(_, holder, evaluator) {
      const patterns = patternPropertiesOf(holder);
      const check = (key: string, value: Json): Evaluation =>
        evaluator.every(patterns, ({ pattern, matcher, schema }) => {
          const found = evaluator.match(matcher, key);
          if (found === undefined) return within(key, patternUnchecked('patternProperties', pattern));
          return found ? within(key, evaluator.apply(schema, value)) : undefined;
        });
      return (object: JsonObject) => everyMember(evaluator, object, check);
    },
  },
  additionalProperties: {
    type: 'object',
    compile(rest, schema, evaluator) {
      if (rest === true) return undefined;
      const isDeclared = declaresKey(schema, evaluator);
      return (object: JsonObject) => checkUndeclared('additionalProperties', rest, object, isDeclared, evaluator);
    },
  },
  propertyNames: {
    type: 'object',
    compile: (names, _, evaluator) => (object: JsonObject) =>
      everyMember(evaluator, object, (key) => {
        const failure = evaluator.apply(names, key);
        return failure && badName(key, failure);
      }),
  },
  required: { type: 'object', compile: (names, _, evaluator) => compileRequired('required', names, '', evaluator) },
  dependencies: { type: 'object', compile: dependencies('dependencies') },
  dependentRequired: { type: 'object', compile: dependencies('dependentRequired') },
  dependentSchemas: { type: 'object', compile: dependencies('dependentSchemas') },
  ...sizeKeywords('Properties', {
    type: 'object',
    one: 'property',
    many: 'properties',
    sizeOf: (object: JsonObject) => Object.keys(object).length,
  }),
};

import { asArray, asObject, entriesOf, isObject, type Json, type JsonObject } from '../../../json/value.ts';
import type { Evaluator } from '../evaluator.ts';
import { within } from '../failure.ts';
import type { Keywords } from '../keyword.ts';
import { prefixLength } from './arrays.ts';
import { checkUndeclared, declaresKey, has } from './objects.ts';
import { REFERENCE_KEYWORDS, targetOf } from './references.ts';

/** The schemas whose view of a value counts as having evaluated it, `holder` first. */
function schemasInForce(holder: JsonObject, value: unknown, evaluator: Evaluator): JsonObject[] {
  const passes = (schema: Json): boolean => !evaluator.applyOnce(schema, value);
  const found = new Set([holder]);
  for (const schema of found) {
    const inner = [
      ...asArray(schema.allOf),
      ...Object.keys(REFERENCE_KEYWORDS).map((key) => targetOf(key, schema, evaluator)),
    ];
    for (const branches of [asArray(schema.anyOf), asArray(schema.oneOf)]) {
      const passing = branches.filter(passes);
      // The union then fails by itself, and calling every member unevaluated would only bury that.
      inner.push(...(passing.length > 0 ? passing : branches));
    }
    if (schema.if !== undefined) inner.push(...(passes(schema.if) ? [schema.if, schema.then] : [schema.else]));
    for (const dependents of [schema.dependentSchemas, schema.dependencies]) {
      for (const [key, dependent] of entriesOf(asObject(dependents)))
        if (has(asObject(value), key)) inner.push(dependent);
    }
    for (const next of inner) if (isObject(next)) found.add(next);
  }
  return [...found];
}

function evaluatedLength(schema: JsonObject, evaluator: Evaluator): number {
  if (!Array.isArray(schema.items)) return schema.items === undefined ? prefixLength(schema, evaluator) : Infinity;
  return schema.additionalItems === undefined ? schema.items.length : Infinity;
}

export const UNEVALUATED_KEYWORDS: Keywords = {
  unevaluatedProperties: {
    type: 'object',
    compile: (rest, holder, evaluator) => (object: JsonObject) => {
      const schemas = schemasInForce(holder, object, evaluator);
      const takesAll = (schema: JsonObject): boolean =>
        schema.additionalProperties !== undefined || (schema !== holder && schema.unevaluatedProperties !== undefined);
      if (schemas.some(takesAll)) return undefined;
      const tests = schemas.map((schema) => declaresKey(schema, evaluator));
      return checkUndeclared(
        'unevaluatedProperties',
        rest,
        object,
        (key) => tests.some((test) => test(key)),
        evaluator,
      );
    },
  },
  unevaluatedItems: {
    type: 'array',
    compile: (rest, holder, evaluator) => (items: unknown[]) => {
      const schemas = schemasInForce(holder, items, evaluator);
      if (schemas.some((schema) => schema !== holder && schema.unevaluatedItems !== undefined)) return undefined;
      const start = Math.max(...schemas.map((schema) => evaluatedLength(schema, evaluator)));
      const wanted =
        evaluator.dialect === 2020 ? schemas.flatMap(({ contains }) => (contains === undefined ? [] : [contains])) : [];
      return evaluator.every(items, (item, index) => {
        if (index < start || wanted.some((schema) => !evaluator.applyOnce(schema, item))) return undefined;
        return within(index, evaluator.apply(rest, item));
      });
    },
  },
};

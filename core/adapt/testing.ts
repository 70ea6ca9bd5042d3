import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { string } from '../rules/testing.ts';

export const integer = { type: 'integer' };
export const map = (values) => ({ type: 'object', additionalProperties: values });
export const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, schema]));
export const isValidOutside = (schema, value) =>
  new Validator(structuredClone(schema), '2020-12').validate(value).valid;

const name = fc.constantFrom('a', 'b', 'c', 'key', 'value', 'option_1', 'rest', 'other_properties', 'a b');
export const { any: anySchema } = fc.letrec((tie) => {
  const some = fc.array(tie('any'), { minLength: 1, maxLength: 3 });
  const named = fc.dictionary(name, tie('any'), { maxKeys: 4, noNullPrototype: true });
  const leaf = fc.constantFrom(
    {},
    string,
    { type: 'integer', minimum: 1 },
    { type: ['string', 'null'] },
    { enum: ['x', 1, null] },
    { const: 'k' },
    { type: 'object' },
    { const: [1] },
  );
  return {
    any: fc.oneof(
      { maxDepth: 4, depthSize: 'xlarge' },
      leaf,
      fc.record(
        {
          type: fc.constant('object'),
          properties: named,
          required: fc.uniqueArray(name, { maxLength: 2 }),
          additionalProperties: tie('any'),
        },
        { requiredKeys: ['type', 'properties'], noNullPrototype: true },
      ),
      tie('any').map(map),
      tie('any').map((items) => ({ type: 'array', items })),
      fc.constant({ type: 'array', items: { $ref: '#' } }),
      some.map((prefixItems) => ({ type: 'array', prefixItems })),
      some.map((anyOf) => ({ anyOf })),
      fc
        .array(leaf, { minLength: 1, maxLength: 3 })
        .map((anyOf) => ({ type: 'object', properties: many(18, { anyOf }) })),
    ),
  };
});

const SCALARS = {
  string: ['a', 'abc', 'x1'],
  integer: [1, 2, 10],
  number: [1.5, 2],
  boolean: [true, false],
  null: [null],
};
const isSchema = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const list = (value) => (Array.isArray(value) ? value : []);

/** A value made without Adapt, by mixing the schema’s branches and arms. Many are invalid, so validate it first. */
export function mixedValue(root, seed) {
  let state = seed * 7919 + 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const follow = (reference) =>
    reference
      .split('/')
      .slice(1)
      .reduce((at, key) => at?.[key], root);

  /** The schemas that the value follows, and the others at its place, from which it takes a little. */
  function gather(schema, isChosen, found) {
    if (!isSchema(schema) || found.has(schema)) return found;
    found.set(schema, isChosen);
    if (typeof schema.$ref === 'string') gather(follow(schema.$ref), isChosen, found);
    for (const member of list(schema.allOf)) gather(member, isChosen, found);
    const dependent = Object.values({ ...schema.dependencies, ...schema.dependentSchemas });
    for (const arms of [list(schema.anyOf), list(schema.oneOf), [schema.if, schema.then, schema.else], dependent]) {
      gather(pick(arms), isChosen, found);
      for (const arm of arms) gather(arm, false, found);
    }
    return found;
  }

  function object(all, chosen, depth) {
    const required = chosen.flatMap((schema) => list(schema.required));
    const listed = (schemas) => schemas.flatMap((schema) => Object.keys(schema.properties ?? {}));
    const further = (schema) =>
      [...Object.values(schema.patternProperties ?? {}), schema.additionalProperties].filter(isSchema);
    const names = new Set([
      ...required,
      ...listed(chosen).filter(() => random() < 0.8 - depth / 8),
      ...listed(all).filter(() => random() < 0.2 - depth / 30),
      ...(all.some((schema) => further(schema).length > 0) ? ['x1'] : []),
    ]);
    const at = (schemas, name) => schemas.flatMap((schema) => schema.properties?.[name] ?? []);
    return Object.fromEntries(
      [...names].map((name) => {
        const sources = [at(chosen, name), at(all, name), all.flatMap(further)];
        return [name, value(sources.find((each) => each.length > 0) ?? [], depth + 1)];
      }),
    );
  }

  function value(schemas, depth) {
    if (depth > 8) return null;
    const found = schemas.reduce((sofar, schema) => gather(schema, true, sofar), new Map());
    const all = [...found.keys()];
    const chosen = all.filter((schema) => found.get(schema));
    const values = chosen.flatMap((schema) => ('const' in schema ? [schema.const] : list(schema.enum)));
    if (values.length > 0) return random() < 0.85 ? pick(values) : pick(SCALARS[typeof values[0]] ?? values);
    const samples = chosen.flatMap((schema) => schema.default ?? list(schema.examples));
    if (samples.length > 0 && random() < 0.3) return pick(samples);
    const types = chosen.flatMap((schema) => schema.type ?? []);
    const suggested = all.flatMap((schema) =>
      [
        schema.type ?? [],
        schema.properties || schema.patternProperties || schema.additionalProperties ? 'object' : [],
        schema.items ? 'array' : [],
      ].flat(2),
    );
    const type = pick(types.length > 0 ? types : suggested.length > 0 ? suggested : ['string', 'integer']);
    if (type === 'object') return object(all, chosen, depth);
    if (type !== 'array') return pick(SCALARS[type] ?? [null]);
    const items = chosen.flatMap((schema) => schema.prefixItems ?? schema.items ?? []);
    const isTuple = chosen.some((schema) => Array.isArray(schema.prefixItems ?? schema.items));
    return isTuple
      ? items.map((item) => value([item], depth + 1))
      : [0, 1].slice(depth > 4 ? 2 : pick([0, 1])).map(() => value(items, depth + 1));
  }

  return value([root], 0);
}

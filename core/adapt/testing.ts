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

import { object, string, testRule } from '../testing.ts';
import { unionSiblings } from './union-siblings.ts';

const either = [string, { type: 'null' }];

testRule(unionSiblings, {
  valid: [{ schema: { anyOf: either, title: 'T', description: 'D', default: 'x', enum: ['x'] } }],
  invalid: [
    {
      schema: { type: ['string', 'null'], anyOf: either },
      safe: true,
      api: "For 'anyOf', 'type' is not supported",
      fixed: { anyOf: either },
    },
    {
      schema: object({ a: string, b: string }, { required: [], anyOf: [{ required: ['a'] }, { required: ['b'] }] }),
      api: "'additionalProperties, properties, required, type'",
      fixed: { anyOf: ['a', 'b'].map((name) => object({ a: string, b: string }, { required: [name] })) },
    },
    {
      schema: { anyOf: either, $defs: { A: string } },
      safe: false,
      fixed: object({ value: { anyOf: either } }, { $defs: { A: string } }),
    },
    { schema: { anyOf: either, discriminator: { propertyName: 'a' } }, fixed: { anyOf: either } },
    { schema: { type: 'string', anyOf: either }, safe: false, fixed: { anyOf: [string] } },
  ],
});

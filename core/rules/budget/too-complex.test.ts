import { field, object, string, testRule } from '../testing.ts';
import { tooComplex } from './too-complex.ts';

const many = (count, schema) => object(Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, schema])));

testRule(tooComplex, {
  valid: [{ schema: many(12, { type: ['string', 'null'] }) }, { schema: many(71, string) }],
  invalid: [
    { schema: field(many(13, { type: ['string', 'null'] })), pointer: '/properties/a' },
    { schema: many(72, string) },
    { schema: field({ anyOf: Array(8).fill(many(3, string)) }), pointer: '/properties/a' },
  ],
});

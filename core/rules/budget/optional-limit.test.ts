import { field, object, string, testRule } from '../testing.ts';
import { optionalLimit } from './optional-limit.ts';

const optional = (count) =>
  object(Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, string])), { required: [] });
const tools = (strict) => ['a', 'b'].map((name) => ({ name, strict, input_schema: optional(12) }));
const doubling = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [
    `D${n}`,
    object({ a: { $ref: `#/$defs/D${n + 1}` }, b: { $ref: `#/$defs/D${n + 1}` } }),
  ]),
);

testRule(optionalLimit, {
  valid: [
    { body: { tools: tools(true) } },
    { schema: optional(1), body: { tools: tools(false) } },
    { schema: field(string, { $defs: { Unused: optional(30) } }) },
  ],
  invalid: [
    {
      schema: optional(1),
      body: { tools: tools(true) },
      pointer: '/tools/1/input_schema/properties/p11',
      api: 'optional parameters (25)',
    },
    { schema: optional(25), model: 'claude-opus-5-6', severity: 'warning' },
    { schema: { $ref: '#/$defs/D0', $defs: { ...doubling, D40: optional(1) } }, severity: 'warning' },
  ],
});

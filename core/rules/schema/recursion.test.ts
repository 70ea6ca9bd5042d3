import { field, object, string, testRule } from '../testing.ts';
import { recursion } from './recursion.ts';

const to = (name) => ({ $ref: `#/$defs/${name}` });

testRule(recursion, {
  valid: [
    { schema: object({ a: to('A'), b: to('A') }, { $defs: { A: field(to('B')), B: string } }) },
    { schema: field(to('A'), { $defs: { A: field(to('A')) } }), use: 'tool', strict: false },
  ],
  invalid: [
    {
      schema: field(to('A'), { $defs: { A: field(to('B')), B: field(to('A')) } }),
      pointer: '/$defs/B/properties/a/$ref',
      api: 'A -> B -> A',
    },
    { schema: field(to('A'), { $defs: { A: field({ $ref: '#' }) } }) },
  ],
});

import { testRule } from '../testing.ts';
import { duplicateKey } from './duplicate-key.ts';

testRule(duplicateKey, {
  valid: [{ text: '{"a": {"a": 1}}' }],
  invalid: [
    { text: '{"type": "integer", "type": "string"}', pointer: '/type', safe: false, fixed: '{"type": "string"}' },
    {
      text: '{\n  "title": "x",\n  "type": "null",\n  "title": "x"\n}',
      safe: true,
      fixed: '{\n  "type": "null",\n  "title": "x"\n}',
    },
  ],
});

import { string, testRule } from '../testing.ts';
import { unsupportedFormat } from './unsupported-format.ts';

testRule(unsupportedFormat, {
  valid: [{ schema: { ...string, format: 'duration' } }],
  invalid: [
    { schema: { ...string, format: 'url' }, safe: true, fixed: { ...string, format: 'uri' } },
    { schema: { type: 'integer', format: 'int32' }, safe: false },
  ],
});

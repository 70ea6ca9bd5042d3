import { field, string, testRule } from '../testing.ts';
import { optionalProperty } from './optional-property.ts';

testRule(optionalProperty, {
  valid: [
    { schema: field(string, { required: [] }) },
    { schema: field(string, { required: [] }), use: 'tool' },
    { schema: field(string, { required: [] }), model: 'claude-sonnet-5-6', use: 'tool', strict: false },
  ],
  invalid: [{ schema: field(string, { required: [] }), model: 'claude-sonnet-5-6', fixed: field(string) }],
});

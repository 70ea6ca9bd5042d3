import { field, object, string, testRule } from '../testing.ts';
import { openaiWrapper } from './openai-wrapper.ts';

testRule(openaiWrapper, {
  valid: [{ schema: object({ name: string, schema: string }) }],
  invalid: [
    { schema: { type: 'json_schema', json_schema: { name: 'x', schema: field(string) } }, fixed: field(string) },
    { text: '{\n  "name": "x",\n  "schema": {\n    "type": "string"\n  }\n}', fixed: '{\n  "type": "string"\n}' },
  ],
});

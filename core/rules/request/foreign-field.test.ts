import { object, string, testRule } from '../testing.ts';
import { foreignField } from './foreign-field.ts';

const format = { type: 'json_schema', schema: string };

testRule(foreignField, {
  valid: [{ body: { metadata: {}, cache_control: { type: 'ephemeral' } } }],
  invalid: [
    { body: { output_config: { type: 'json_schema', schema: {} } }, severity: 'warning' },
    {
      body: { output_config: { format: { ...format, strict: true } } },
      api: 'output_config.format.strict: Extra inputs',
      fixed: { output_config: { format } },
    },
    {
      body: { response_format: { type: 'json_schema', json_schema: { name: 'a', schema: string } } },
      fixed: { output_config: { format } },
    },
    {
      body: { tools: [{ type: 'function', function: { name: 'a', parameters: object({}) } }] },
      fixed: { tools: [{ name: 'a', input_schema: object({}) }] },
    },
    { body: { seed: 1 }, severity: 'warning' },
  ],
});

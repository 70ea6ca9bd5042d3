import { string, testRule } from '../testing.ts';
import { outputFormat } from './output-format.ts';

const format = { type: 'json_schema', schema: string };

testRule(outputFormat, {
  valid: [{ body: { output_config: { format } } }],
  invalid: [
    {
      body: { output_format: format, output_config: { effort: 'low' } },
      safe: true,
      fixed: { output_config: { effort: 'low', format } },
    },
  ],
});

import { testRule } from '../testing.ts';
import { effort } from './effort.ts';

testRule(effort, {
  valid: [{ body: { output_config: { effort: 'max' }, thinking: { type: 'disabled' } }, model: 'claude-sonnet-5' }],
  invalid: [
    { body: { output_config: { effort: 'low' } }, model: 'claude-haiku-4-5' },
    {
      body: { output_config: { effort: 'xhigh' }, thinking: { type: 'disabled' } },
      model: 'claude-opus-5',
      api: "'xhigh' is not supported when thinking",
    },
  ],
});

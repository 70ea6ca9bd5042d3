import { object, testRule } from '../testing.ts';
import { strictToolLimit } from './strict-tool-limit.ts';

const tools = (strict, count) =>
  Array.from({ length: count }, (_, n) => ({ name: `t${strict}${n}`, strict, input_schema: object({}) }));

testRule(strictToolLimit, {
  valid: [{ body: { tools: [...tools(true, 20), ...tools(false, 5)] } }],
  invalid: [
    { body: { tools: tools(true, 23) }, pointer: '/tools/20/strict', api: 'Too many strict tools (23)' },
    { body: { tools: tools(true, 21) }, model: 'claude-sonnet-5-6', severity: 'warning' },
  ],
});

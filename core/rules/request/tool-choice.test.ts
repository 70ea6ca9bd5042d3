import { object, testRule } from '../testing.ts';
import { toolChoice } from './tool-choice.ts';

const tools = [{ name: 'a', input_schema: object({}) }];

testRule(toolChoice, {
  valid: [
    { body: { tools, tool_choice: { type: 'any' } }, model: 'claude-fable-5' },
    { body: { tools, tool_choice: { type: 'none' } }, model: 'claude-opus-5-6' },
  ],
  invalid: [
    { body: { tools, tool_choice: { type: 'tool', name: 'a' } }, model: 'claude-fable-5-1', fixed: { tools } },
    {
      body: { tools, tool_choice: { type: 'any' }, thinking: { type: 'enabled' } },
      model: 'claude-opus-4-6',
      api: 'Thinking may not',
    },
    { body: { tools, tool_choice: { type: 'tool', name: 'b' } }, model: 'claude-opus-5' },
  ],
});

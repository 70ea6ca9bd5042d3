import { object, testRule } from '../testing.ts';
import { toolName } from './tool-name.ts';

const tools = (...names) => names.map((name) => ({ name, input_schema: object({}) }));

testRule(toolName, {
  valid: [{ body: { tools: tools('a'.repeat(128), 'b-c_1') } }],
  invalid: [
    { body: { tools: tools('a', 'a') }, fixed: { tools: tools('a', 'a_2') } },
    {
      body: { tools: tools('a.b'), tool_choice: { type: 'tool', name: 'a.b' } },
      fixed: { tools: tools('a_b'), tool_choice: { type: 'tool', name: 'a_b' } },
    },
    { body: { tools: tools('天气') }, api: 'tools.0.custom.name: String should match' },
  ],
});

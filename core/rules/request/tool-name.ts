import { asObject, asString } from '../../json/value.ts';
import { closedObject, plainName } from '../../schema/rewrites.ts';
import { TOOL_NAME } from '../../schema/subset.ts';
import { DOCUMENTED } from '../evidence.ts';
import { isCustomTool } from '../request-context.ts';
import type { RequestRule } from '../rule.ts';

export const toolName: RequestRule = {
  name: 'tool-name',
  severity: 'error',
  summary: 'A tool’s name has up to 128 letters, digits, `_` and `-`, and no two tools share one.',
  evidence: DOCUMENTED.tools,
  example: { body: { tools: [{ name: 'get weather', input_schema: closedObject([]) }] } },
  check({ tools, body }, report) {
    const taken = new Set(tools.map(({ name }) => name));
    const seen = new Set<string>();
    tools.forEach((tool, index) => {
      const name = asString(tool.name) ?? '';
      const isRepeat = seen.has(name);
      seen.add(name);
      if (!isCustomTool(tool) || (TOOL_NAME.test(name) && !isRepeat)) return;
      const at = ['tools', index, 'name'];
      const value = plainName(/[a-z\d]/i.test(name) ? name : 'tool', (candidate) => taken.has(candidate));
      const forced =
        !isRepeat && asObject(body.tool_choice).name === name ? [{ path: ['tool_choice', 'name'], value }] : [];
      report({
        at,
        message: isRepeat
          ? `Two tools are called \`${name}\`. Rename one.`
          : 'A tool is named with 1 to 128 ASCII letters, digits, `_` and `-`.',
        api: isRepeat ? undefined : `tools.${index}.custom.name: String should match pattern '${TOOL_NAME.source}'`,
        fix: {
          title: `Rename it to \`${value}\``,
          safe: false,
          renames: true,
          patch: [{ path: at, value }, ...forced],
        },
      });
    });
  },
};

import type { Patch } from '../../json/patch.ts';
import type { Path } from '../../json/pointer.ts';
import { asObject, keysOf } from '../../json/value.ts';
import { claudeTool } from '../../schema/claude-tool.ts';
import { INFERRED, observed } from '../evidence.ts';
import type { Fix, RequestRule } from '../rule.ts';
import { unwrapped } from '../schema/openai-wrapper.ts';

const KNOWN = new Set(
  'model anthropic_version anthropic_beta betas messages system max_tokens stream tools tool_choice thinking output_config output_format temperature top_p top_k stop_sequences metadata cache_control service_tier inference_geo speed container context_management mcp_servers fallbacks diagnostics resumption server_timeout_minutes'.split(
    ' ',
  ),
);

const removal = (path: Path, safe: boolean): Fix => ({ title: `Remove \`${path.at(-1)}\``, safe, patch: [{ path }] });

export const foreignField: RequestRule = {
  name: 'foreign-field',
  severity: 'error',
  summary:
    'OpenAI’s `response_format` and function tools are rejected, and so is anything in `output_config.format` but `type` and `schema`. Any other field that Formwork does not know gets a warning.',
  evidence: observed('2026-08-11'),
  example: {
    body: { response_format: { type: 'json_schema', json_schema: { name: 'answer', schema: { type: 'string' } } } },
  },
  check({ body, format, tools }, report) {
    const refused = (at: Path, message: string, fix: Fix): void =>
      report({ at, mark: 'key', message, api: `${at.join('.')}: Extra inputs are not permitted`, fix });
    for (const key of keysOf(body).filter((name) => !KNOWN.has(name) && body[name] !== undefined)) {
      if (key !== 'response_format') {
        report({
          at: [key],
          mark: 'key',
          severity: 'warning',
          evidence: INFERRED,
          message: `Formwork does not know the field \`${key}\`, and the API rejects those that it does not know.`,
          fix: removal([key], false),
        });
        continue;
      }
      const schema = format === undefined ? unwrapped(asObject(body[key])) : undefined;
      const patch: Patch = [
        { path: [key] },
        { path: ['output_config', 'format'], value: { type: 'json_schema', schema } },
      ];
      refused(
        [key],
        '`response_format` is OpenAI’s. Claude takes the schema in `output_config.format`.',
        schema ? { title: 'Move it to `output_config.format`', safe: true, patch } : removal([key], false),
      );
    }
    for (const key of ['schema', 'type']
      .filter((name) => asObject(body.output_config)[name] !== undefined)
      .slice(0, 1)) {
      const message = `\`${key}\` belongs one level down: \`"format": {"type": "json_schema", "schema": …}\`.`;
      report({ at: ['output_config', key], mark: 'key', severity: 'warning', evidence: INFERRED, message });
    }
    for (const key of keysOf(asObject(format)).filter((name) => name !== 'type' && name !== 'schema')) {
      const at = ['output_config', 'format', key];
      refused(
        at,
        `The format takes only \`type\` and \`schema\`. Remove \`${key}\`.`,
        removal(at, key === 'name' || key === 'strict'),
      );
    }
    tools.forEach((tool, index) => {
      if (tool.type !== 'function') return;
      const at = ['tools', index];
      const read = claudeTool(tool);
      const fix = read && {
        title: 'Write it as a Claude tool',
        safe: read.dropped.length === 0,
        patch: [{ path: at, value: read.tool }],
      };
      report({
        at: [...at, 'type'],
        message: 'This tool is in OpenAI’s form. Claude takes `name`, `description` and `input_schema`.',
        fix,
      });
    });
  },
};

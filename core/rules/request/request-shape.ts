import type { Path } from '../../json/pointer.ts';
import { asObject, isObject, type Json } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import { blocksOf, isCustomTool } from '../request-context.ts';
import type { RequestRule } from '../rule.ts';
import { setsOnlyEffort } from './system-message.ts';

const TOOL_CHOICES = new Set<unknown>(['auto', 'any', 'tool', 'none']);
const BLOCK_FIELDS = new Map<unknown, string[]>([
  ['tool_use', ['id', 'name', 'input']],
  ['tool_result', ['tool_use_id']],
]);
const isBlank = (text: Json | undefined): boolean => typeof text === 'string' && text.trim() === '';

export const requestShape: RequestRule = {
  name: 'request-shape',
  severity: 'error',
  summary:
    'A request needs messages that each have a role and content, an `id`, `name` and `input` for each tool call, a `format` of type `json_schema` with its schema, and a schema for each tool.',
  evidence: DOCUMENTED.messages,
  example: { body: { messages: [] } },
  check({ body, messages, blocks, format, tools }, report) {
    const missing = (at: Path, message: string): void =>
      report({ at, message, api: `${at.join('.')}: Field required` });
    const kinds: [string, string, (value: Json) => boolean][] = [
      ['tools', 'a list', Array.isArray],
      ['stop_sequences', 'a list', Array.isArray],
      ['output_config', 'an object', isObject],
      ['thinking', 'an object with a `type`', (value) => asObject(value).type !== undefined],
      [
        'tool_choice',
        'an object whose `type` is `auto`, `any`, `tool` or `none`',
        (value) => TOOL_CHOICES.has(asObject(value).type),
      ],
      ['stream', 'true or false', (value) => typeof value === 'boolean'],
    ];
    for (const [key, wanted, test] of kinds) {
      const value = body[key] ?? undefined;
      if (value !== undefined && !test(value)) report({ at: [key], message: `\`${key}\` must be ${wanted}.` });
    }
    if (messages.length === 0) missing(['messages'], 'The request has no messages. Add one from the user.');
    messages.forEach((message, index) => {
      const { role, content } = message;
      if (role !== 'user' && role !== 'assistant' && role !== 'system')
        report({
          at: ['messages', index, 'role'],
          message: `Message ${index + 1} needs the role \`user\` or \`assistant\`.`,
        });
      const isEmpty = Array.isArray(content)
        ? blocksOf(message).every((block) => block.type === 'text' && isBlank(block.text))
        : typeof content !== 'string' || isBlank(content);
      if (isEmpty && !setsOnlyEffort(message) && (role !== 'assistant' || index < messages.length - 1)) {
        report({
          at: ['messages', index, 'content'],
          message: `Message ${index + 1} is empty. Write something, or remove it.`,
        });
      }
    });
    for (const { block, path } of blocks) {
      for (const key of BLOCK_FIELDS.get(block.type)?.filter((name) => (block[name] ?? undefined) === undefined) ??
        []) {
        const api = `${path.join('.')}.${block.type}.${key}: Field required`;
        report({ at: path, message: `This \`${block.type}\` block has no \`${key}\`.`, api });
      }
    }
    if (format !== undefined) {
      const at = ['output_config', 'format'];
      if (asObject(format).type !== 'json_schema') {
        const fix = isObject(asObject(format).schema)
          ? { title: 'Set it to `json_schema`', safe: true, patch: [{ path: [...at, 'type'], value: 'json_schema' }] }
          : undefined;
        report({ at: [...at, 'type'], message: 'The format must be `{"type": "json_schema", "schema": …}`.', fix });
      } else if (asObject(format).schema === undefined) missing([...at, 'schema'], 'The format has no `schema`.');
    }
    tools.forEach((tool, index) => {
      if (typeof (tool.strict ?? false) !== 'boolean')
        report({ at: ['tools', index, 'strict'], message: '`strict` must be true or false.' });
      if (!isCustomTool(tool) || tool.input_schema !== undefined) return;
      const at = ['tools', index];
      const patch = [{ path: [...at, 'input_schema'], value: tool.parameters }, { path: [...at, 'parameters'] }];
      const fix = tool.parameters ? { title: 'Rename `parameters` to `input_schema`', safe: true, patch } : undefined;
      report({
        at,
        message: `Tool ${index + 1} has no \`input_schema\`.`,
        api: `tools.${index}.custom.input_schema: Field required`,
        fix,
      });
    });
  },
};

import {
  asArray,
  asObject,
  asString,
  entriesOf,
  type Json,
  type JsonObject,
  keysOf,
  objectFrom,
} from '../json/value.ts';
import { unwrapped } from '../rules/schema/openai-wrapper.ts';
import { claudeTool } from '../schema/claude-tool.ts';
import { noteOn } from './notes.ts';

const CHOICES = new Map<Json | undefined, string>(Object.entries({ auto: 'auto', none: 'none', required: 'any' }));

const isSystem = (message: Json): boolean => {
  const { role, content } = asObject(message);
  return (role === 'system' || role === 'developer') && typeof content === 'string';
};

/** Converts the fields of an OpenAI request that Claude names differently. The rest stays, for the checker to judge. */
function fromOpenAi(body: JsonObject, notes: string[]): void {
  notes.push('This is a request for OpenAI. Its system messages, tools and limits are now in Claude’s form.');
  const { messages, max_completion_tokens, stop, tool_choice, tools, response_format } = body;
  const system = asArray(messages).filter(isSystem);
  if (system.length > 0 && body.system === undefined) {
    body.system = system.map((message) => asObject(message).content).join('\n\n');
    body.messages = asArray(messages).filter((message) => !isSystem(message));
  }
  body.max_tokens ??= max_completion_tokens;
  body.stop_sequences ??= typeof stop === 'string' ? [stop] : (stop ?? undefined);
  body.max_completion_tokens = body.stop = undefined;
  const name = asString(asObject(asObject(tool_choice).function).name);
  const type = name ? 'tool' : CHOICES.get(tool_choice);
  if (type) body.tool_choice = { type, ...(name && { name }) };
  if (Array.isArray(tools)) {
    body.tools = tools.map((tool) => claudeTool(tool)?.tool ?? tool);
    const dropped = tools.flatMap((tool) => claudeTool(tool)?.dropped ?? []);
    notes.push(...noteOn('Not imported, as Claude’s tools have no such fields', dropped));
  }
  const schema = unwrapped(asObject(response_format));
  if (!schema || body.output_config !== undefined) return;
  body.output_config = { format: { type: 'json_schema', schema } };
  body.response_format = undefined;
  const wrapper = keysOf(asObject(asObject(response_format).json_schema)).filter((key) => key !== 'schema');
  notes.push('`response_format` is now the output schema.', ...noteOn('Not imported from around that schema', wrapper));
}

/** A body with its schema where Claude now takes it. */
export function modernise(original: JsonObject): { body: JsonObject; notes: string[] } {
  const body = objectFrom(entriesOf(original));
  const notes: string[] = [];
  if (/^(?:gpt-|chatgpt-|o\d)/.test(asString(body.model) ?? '')) {
    fromOpenAi(body, notes);
    notes.push(`The model \`${body.model}\` was not imported.`);
    body.model = undefined;
  }
  if (body.output_format && asObject(body.output_config).format === undefined) {
    body.output_config = { ...asObject(body.output_config), format: body.output_format };
    body.output_format = undefined;
    notes.push('The beta’s `output_format` is now `output_config.format`.');
  }
  return { body: objectFrom(entriesOf(body).filter(([, value]) => value !== undefined)), notes };
}

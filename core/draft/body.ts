import type { Target } from '../api/endpoint.ts';
import { fileBlock } from '../api/files.ts';
import { readJson } from '../json/parse.ts';
import {
  asArray,
  asObject,
  entriesOf,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  objectFrom,
  setOwn,
} from '../json/value.ts';
import { markSharedBlocks, withUnlikeCase } from './cache.ts';
import { blocksIn, firstStaleThinking, withoutThinking } from './conversation.ts';
import type { Draft, Message } from './draft.ts';
import { fillPlaceholders } from './placeholders.ts';
import { OUTPUT_ID } from './schemas.ts';

function messageContent(message: Message): Json {
  const blocks = [...blocksIn(message), ...message.files.map(fileBlock)];
  if (blocks.length === 0) return message.text;
  return message.text === '' ? blocks : [...blocks, { type: 'text', text: message.text }];
}

/** Objects are merged, tools are added to the draft's, and anything else replaces what was there. */
function overlay(base: JsonObject, extra: JsonObject): JsonObject {
  const merged = objectFrom(entriesOf(base).filter(([, value]) => value !== undefined));
  for (const [key, value] of entriesOf(extra)) {
    const old = getOwn(merged, key);
    if (key === 'tools' && Array.isArray(value)) setOwn(merged, key, [...asArray(old), ...value]);
    else setOwn(merged, key, isObject(old) && isObject(value) ? overlay(old, value) : value);
  }
  return merged;
}

const fieldsIn = (text: string | undefined): JsonObject => (text ? asObject(readJson(text)) : {});

export const extraParameters = ({ extra }: Draft): JsonObject => fieldsIn(extra);

/** Marks a simulated turn among the extra parameters' messages, which have no other place for it. It is never sent. */
export const SIMULATED_KEY = 'formwork_simulated';

const withoutMark = (message: Json): Json =>
  isObject(message) ? objectFrom(entriesOf(message).filter(([key]) => key !== SIMULATED_KEY)) : message;

export function unmarkedBody(template: Draft, target: Target, schemaOf: (id: string) => Json): JsonObject {
  const draft = fillPlaceholders(template);
  const { anthropic_version, max_tokens, stream, tool_choice, output_config, ...rest } = draft.settings;
  const stale = firstStaleThinking(draft);
  const messages = stale === undefined ? draft.messages : withoutThinking(draft.messages, stale);
  const tools = draft.tools.map(({ id, name, description, strict, extra }) =>
    overlay(
      { name, description: description || undefined, strict: strict || undefined, input_schema: schemaOf(id) },
      fieldsIn(extra),
    ),
  );
  const format = draft.output.enabled ? { type: 'json_schema', schema: schemaOf(OUTPUT_ID) } : undefined;
  const effort = output_config?.effort;
  const extra = extraParameters(draft);
  if (Array.isArray(extra.messages)) extra.messages = extra.messages.map(withoutMark);
  const body: JsonObject = {
    ...(target === 'claude' ? { model: draft.model.replace('@', '-') } : { anthropic_version }),
    max_tokens,
    stream: stream || undefined,
    ...rest,
    system: draft.system || undefined,
    messages: messages.map((message) => ({ role: message.role, content: messageContent(message) })),
    tools: tools.length > 0 ? tools : undefined,
    tool_choice: tools.length > 0 || extra.tools ? tool_choice : undefined,
    output_config: format || effort ? overlay({ effort, format }, {}) : undefined,
  };
  return overlay(body, extra);
}

/** The one place where a draft becomes a request body. `schemaOf` gives each schema in the form that the caller needs. */
export function bodyOf(draft: Draft, target: Target, schemaOf: (id: string) => Json): JsonObject {
  const body = unmarkedBody(draft, target, schemaOf);
  if (draft.cache) markSharedBlocks(body, unmarkedBody(withUnlikeCase(draft), target, schemaOf));
  return body;
}

import { asText, stringify } from '../json/stringify.ts';
import { asArray, asObject, asString, type JsonObject, numberOf } from '../json/value.ts';
import { byteLength } from '../limits.ts';
import type { Assembled } from './assemble.ts';
import type { Usage } from './diagnosis.ts';

export type Content = {
  json?: string;
  text?: string;
  thinking?: string;
  calls: { id: string; name: string; json: string }[];
};

/** Sorts a message's blocks, whole or still arriving. With an output schema, the JSON is the last text block. */
export function contentOf({ message, inputs }: Pick<Assembled, 'message' | 'inputs'>, expectsJson: boolean): Content {
  const blocks = asArray(message?.content).map(asObject);
  const strings = (type: string): string[] =>
    blocks.flatMap((block) => (block.type === type && asString(block[type])) || []);
  const calls = blocks
    .filter(({ type }) => type === 'tool_use')
    .map((block) => ({
      id: asText(block.id),
      name: asText(block.name),
      json: inputs.get(block) || stringify(block.input ?? {}),
    }));
  const texts = strings('text').filter((text) => !expectsJson || /\S/.test(text));
  const json = expectsJson && calls.length === 0 ? texts.pop() : undefined;
  return {
    json,
    calls,
    text: texts.join(expectsJson ? '\n\n' : '') || undefined,
    thinking: strings('thinking').join('\n\n') || undefined,
  };
}

const UNBILLED_CATEGORIES = new Set([undefined, 'cyber', 'cryptanalysis', 'general_harms']);

/** A refusal is free only before any output, and only in some categories. */
function isUnbilled({ stop_reason, stop_details, content }: JsonObject): boolean {
  const isBlank = asArray(content).every((block) => asObject(block).text === '');
  return stop_reason === 'refusal' && isBlank && UNBILLED_CATEGORIES.has(asString(asObject(stop_details).category));
}

/** The API's own counts. */
export function usageOf(message: JsonObject | undefined): Usage | undefined {
  const usage = asObject(message?.usage);
  const output = numberOf(usage.output_tokens);
  if (output === undefined) return undefined;
  const cacheWrite = numberOf(usage.cache_creation_input_tokens) ?? 0;
  const cacheRead = numberOf(usage.cache_read_input_tokens) ?? 0;
  const input = (numberOf(usage.input_tokens) ?? 0) + cacheWrite + cacheRead;
  return {
    input,
    output,
    cacheWrite,
    cacheRead,
    thinking: numberOf(asObject(usage.output_tokens_details).thinking_tokens),
    cacheWriteHour: numberOf(asObject(usage.cache_creation).ephemeral_1h_input_tokens) || undefined,
    webSearches: numberOf(asObject(usage.server_tool_use).web_search_requests) || undefined,
    unbilled: isUnbilled(asObject(message)) || undefined,
  };
}

/** Bytes rather than characters, as other scripts take more tokens a character. */
const BYTES_PER_TOKEN = 3;

/** A stream counts its output only with the stop reason, so the output of one that ended sooner is estimated. */
export function usageSoFar({ message, inputs, complete, error }: Assembled): Usage | undefined {
  const usage = usageOf(message);
  if (!usage || message?.stop_reason || (complete && !error)) return usage;
  const blocks = asArray(message?.content).map(asObject);
  const written = blocks.map((block) => inputs.get(block) ?? asString(block.text ?? block.thinking) ?? '').join('');
  const searches = blocks.filter(({ type, content }) => type === 'web_search_tool_result' && Array.isArray(content));
  return {
    ...usage,
    output: Math.max(usage.output, Math.ceil(byteLength(written) / BYTES_PER_TOKEN)),
    webSearches: Math.max(usage.webSearches ?? 0, searches.length) || undefined,
    estimated: true,
  };
}

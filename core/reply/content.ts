import { asText, stringify } from '../json/stringify.ts';
import { asArray, asObject, asString, type JsonObject, numberOf } from '../json/value.ts';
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
  };
}

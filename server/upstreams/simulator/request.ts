import { createHash } from 'node:crypto';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asObject, type Json, type JsonObject } from '../../../core/json/value.ts';
import { walk } from '../../../core/schema/walk.ts';
import type { Call } from '../upstream.ts';

export type Tool = { name: string; schema: Json };

/** A request as the simulator reads it. */
export type ParsedRequest = {
  fields: JsonObject;
  model: string;
  location: string;
  stream: boolean;
  schema: Json | undefined;
  /** The tools that the client runs. Server tools have no schema, and are never called. */
  tools: Tool[];
  /** The seed: a hash of only what a model would read, so streaming or a higher `max_tokens` gives the same answer. */
  digest: Buffer;
};

export function parseRequest(fields: JsonObject, { model, location }: Call): ParsedRequest {
  const schema = asObject(asObject(fields.output_config).format).schema;
  const tools = asArray(fields.tools)
    .map(asObject)
    .flatMap(({ name, input_schema }) => (input_schema ? [{ name: String(name), schema: input_schema }] : []));
  const digest = createHash('sha256')
    .update(stringify([fields.system, fields.messages, fields.tools, schema]))
    .digest();
  return { fields, model, location, stream: fields.stream === true, schema, tools, digest };
}

/** How many properties the output schema and the strict tools declare in all, at any depth. */
export function countStrictProperties({ fields, schema }: ParsedRequest): number {
  const strictTools = asArray(fields.tools)
    .map(asObject)
    .filter(({ strict }) => strict === true);
  return [schema, ...strictTools.map((tool) => tool.input_schema)].flatMap(walk).filter((site) => site.isProperty)
    .length;
}

export function idFor({ digest }: ParsedRequest, prefix: 'msg' | 'req' | 'toolu' | 'srvtoolu', index = 0): string {
  const hash = createHash('sha256').update(digest).update(`${prefix}${index}`).digest('base64');
  return `${prefix}_vrtx_01${hash.replace(/\W/g, '').slice(0, 22)}`;
}

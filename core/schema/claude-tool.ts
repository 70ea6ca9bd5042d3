import { asObject, entriesOf, isObject, type Json, type JsonObject, keysOf, objectFrom } from '../json/value.ts';
import { hasStructure } from './classify.ts';
import { closedObject } from './rewrites.ts';

export const SCHEMA_KEYS = { input_schema: 'Anthropic', parameters: 'OpenAI', inputSchema: 'MCP' };
type SchemaKey = keyof typeof SCHEMA_KEYS;

const innerOf = (tool: JsonObject): JsonObject => (isObject(tool.function) ? tool.function : tool);

/** Data has `name` and `parameters` too, so these must hold a schema. */
export function schemaKeyOf(value: Json): SchemaKey | undefined {
  const tool = innerOf(asObject(value));
  if (typeof tool.name !== 'string') return undefined;
  if (tool.input_schema !== undefined) return 'input_schema';
  if (isObject(tool.inputSchema)) return 'inputSchema';
  const parameters = asObject(tool.parameters);
  const isFunction = asObject(value).type === 'function' || parameters.type === 'object' || hasStructure(parameters);
  return isFunction ? 'parameters' : undefined;
}

/** A tool in Claude's form, and the fields that have no place there. */
export function claudeTool(value: Json): { tool: JsonObject; dropped: string[] } | undefined {
  const key = schemaKeyOf(value);
  if (!key) return undefined;
  if (key === 'input_schema' && asObject(value).type !== 'function') return { tool: asObject(value), dropped: [] };
  const inner = innerOf(asObject(value));
  const kept = entriesOf(inner).filter(([name]) => ['name', 'description', 'strict'].includes(name));
  const tool = objectFrom([...kept, ['input_schema', inner[key] ?? closedObject([])]]);
  const known = [...keysOf(tool), key, 'type', 'function'];
  const dropped = [...keysOf(asObject(value)), ...keysOf(inner)].filter((name) => !known.includes(name));
  return { tool, dropped };
}

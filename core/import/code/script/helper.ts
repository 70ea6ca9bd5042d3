import { asObject, entriesOf, isObject, type Json, type JsonObject, objectFrom } from '../../../json/value.ts';
import { FORMATS } from '../../../schema/subset.ts';

const eachValue = (schemas: Json | undefined): JsonObject =>
  objectFrom(entriesOf(asObject(schemas)).map(([name, schema]) => [name, throughHelper(schema)]));

/**
 * A schema as the TypeScript SDK's output helpers send it: objects closed, and every keyword that the SDK does not keep
 * written into the description. A schema with no type makes the SDK throw, and stays as it is for the checker to report.
 */
export function throughHelper(schema: Json): Json {
  if (!isObject(schema)) return schema;
  const rest = new Map(entriesOf(schema));
  const sent: JsonObject = {};
  function keep(keyword: string, change = (value: Json): Json => value, as = keyword): void {
    const value = rest.get(keyword);
    if (value !== undefined) sent[as] = change(value);
    rest.delete(keyword);
  }
  rest.delete('$schema');
  keep('$defs', eachValue);
  keep('description');
  keep('$ref');
  if (sent.$ref !== undefined) return sent;

  const union = ['anyOf', 'oneOf', 'allOf'].find((keyword) => Array.isArray(schema[keyword]));
  const isScalar = (value: Json): boolean => value === null || typeof value !== 'object';
  const hasValues = {
    enum: Array.isArray(schema.enum) && schema.enum.every(isScalar),
    const: schema.const !== undefined && isScalar(schema.const),
  };
  if (union) keep(union, (list) => (list as Json[]).map(throughHelper), union === 'allOf' ? union : 'anyOf');
  else if (hasValues.enum) keep('enum');
  else if (hasValues.const) keep('const');
  else if (schema.type === undefined) return schema;
  else keep('type');
  for (const keyword of ['type', 'anyOf', 'oneOf', 'allOf']) rest.delete(keyword);
  keep('title');

  const types = [schema.type].flat();
  if (types.includes('object')) {
    sent.properties = {};
    keep('properties', eachValue);
    keep('required');
    rest.delete('additionalProperties');
    sent.additionalProperties = false;
  }
  if (types.includes('string') && FORMATS.has(schema.format)) keep('format');
  if (types.includes('array')) {
    if (schema.type === 'array') keep('items', throughHelper);
    if (schema.minItems === 0 || schema.minItems === 1) keep('minItems');
  }
  if (rest.size === 0) return sent;
  const words = `{${[...rest].map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(', ')}}`;
  return { ...sent, description: sent.description ? `${sent.description}\n\n${words}` : words };
}

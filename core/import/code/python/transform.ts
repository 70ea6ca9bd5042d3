import { stringify } from '../../../json/stringify.ts';
import { asObject, entriesOf, isObject, type Json, type JsonObject, objectFrom } from '../../../json/value.ts';

const FORMATS = /^(?:date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;

/** Python's `repr`, which is how the SDK words what it moves into a description. */
function repr(value: Json): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(repr).join(', ')}]`;
  if (isObject(value))
    return `{${entriesOf(value)
      .map(([key, item]) => `'${key}': ${repr(item)}`)
      .join(', ')}}`;
  return value === null ? 'None' : stringify(value);
}

/**
 * A schema as the Python SDK's `transform_schema` sends it. Where the SDK would raise an error, `failures` says why.
 * `warnings` are for what only some of its versions refuse.
 */
export function transformed(root: Json): { schema: Json; failures: string[]; warnings: string[] } {
  const failures: string[] = [];
  const warnings: string[] = [];
  const convert = (given: Json, pointer: string): Json => {
    const rest = new Map(entriesOf(asObject(given)));
    const schema: JsonObject = {};
    const take = (key: string): Json | undefined => {
      const value = rest.get(key);
      rest.delete(key);
      return value ?? undefined;
    };
    const keep = (key: string, change = (value: Json): Json => value): void => {
      const value = take(key);
      if (value !== undefined) schema[key] = change(value);
    };
    const members = (key: string, value: Json | undefined): JsonObject =>
      objectFrom(entriesOf(asObject(value)).map(([name, item]) => [name, convert(item, `${pointer}/${key}/${name}`)]));

    keep('$defs', (value) => members('$defs', value));
    keep('$ref');
    if (schema.$ref) return schema;
    const type = take('type');
    const [combinator, branches] =
      ['anyOf', 'oneOf', 'allOf'].map((key) => [key, take(key)] as const).find(([, list]) => Array.isArray(list)) ?? [];
    if (Array.isArray(branches)) {
      const converted = branches.map((branch, index) => convert(branch, `${pointer}/${combinator}/${index}`));
      schema[combinator === 'allOf' ? 'allOf' : 'anyOf'] = converted;
    } else if (type === undefined) {
      failures.push(`The SDK raises an error for \`${pointer || '/'}\`, which has no type, so nothing is sent.`);
      return given;
    } else schema.type = type;
    if (Array.isArray(type))
      warnings.push(
        `Some versions of the SDK raise an error for the list of types at \`${pointer || '/'}\`. anyOf works in all.`,
      );
    for (const key of ['enum', 'description', 'title']) keep(key);
    if (type === 'object') {
      schema.properties = members('properties', take('properties'));
      take('additionalProperties');
      schema.additionalProperties = false;
      keep('required');
    }
    if (type === 'array') keep('items', (value) => convert(value, `${pointer}/items`));
    const limited = type === 'string' ? 'format' : type === 'array' ? 'minItems' : '';
    const limit = limited ? take(limited) : undefined;
    if (limit === 0 || limit === 1 || FORMATS.test(String(limit))) schema[limited] = limit as Json;
    else if (limit !== undefined) rest.set(limited, limit);
    const moved = [...rest].map(([key, value]) => `${key}: ${typeof value === 'string' ? value : repr(value)}`);
    if (moved.length > 0)
      schema.description = `${schema.description === undefined ? '' : `${schema.description}\n\n`}{${moved.join(', ')}}`;
    return schema;
  };
  return { schema: convert(root, ''), failures, warnings };
}

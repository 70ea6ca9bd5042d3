import { asArray, asObject, isObject, type Json, type JsonObject, keysOf } from '../json/value.ts';
import { isTypeName, KEYWORDS } from './subset.ts';
import { declaredTypes } from './types.ts';

export type ValueKind = 'schema' | 'sample' | 'either';

const isKeyword = (key: string): boolean => KEYWORDS.has(key) || /^(?:nullable|example|discriminator|x-.*)$/.test(key);
const isSchemaList = (value: Json | undefined): boolean => asArray(value).length > 0 && asArray(value).every(isObject);
const hasKeyword = (value: Json | undefined): boolean => keysOf(asObject(value)).some(isKeyword);

const namesDialect = ({ $schema }: JsonObject): boolean =>
  typeof $schema === 'string' && /json-schema\.org/.test($schema);
/** Settings files often name a dialect in `$schema` too. */
const isMostlyForeign = (value: JsonObject): boolean =>
  keysOf(value).filter(isKeyword).length * 2 < keysOf(value).length;

/** Whether it has parts that data hardly ever has. */
export function hasStructure(value: JsonObject): boolean {
  const { $ref, properties, additionalProperties, required } = value;
  const members = Object.values(asObject(properties));
  return (
    (namesDialect(value) && !isMostlyForeign(value)) ||
    typeof $ref === 'string' ||
    typeof additionalProperties === 'boolean' ||
    [value.$defs, value.definitions].some((held) => Object.values(asObject(held)).some(hasKeyword)) ||
    [value.anyOf, value.oneOf, value.allOf].some(isSchemaList) ||
    (isObject(properties) && Array.isArray(required)) ||
    (members.some(hasKeyword) && members.every((member) => isObject(member) || typeof member === 'boolean')) ||
    (hasTypeName(value) && ['properties', 'items', 'enum', 'required'].some((key) => value[key] !== undefined))
  );
}

const hasTypeName = (value: JsonObject): boolean => declaredTypes(value).some((type) => isTypeName(type.toLowerCase()));

export function classifyValue(value: Json | undefined): ValueKind {
  if (typeof value === 'boolean') return 'schema';
  if (!isObject(value)) return 'sample';
  const keys = keysOf(value);
  const foreign = keys.filter((key) => !isKeyword(key));
  if (keys.length === 0 || hasStructure(value)) return 'schema';
  if (namesDialect(value)) return 'either';
  if (hasTypeName(value))
    return foreign.length * 2 > keys.length || foreign.some((key) => /^(?:name|id|value)$/.test(key))
      ? 'either'
      : 'schema';
  if (foreign.length === 0) return Array.isArray(value.enum) || value.const !== undefined ? 'schema' : 'either';
  // The inside of `properties`, pasted without what goes around it.
  return Object.values(value).every((member) => hasKeyword(member) && classifyValue(member) === 'schema')
    ? 'either'
    : 'sample';
}

/** A chat log has `messages` too, so those of a request must have roles, or a model beside them. */
export function isRequest({ messages, model, anthropic_version, max_tokens, output_config }: JsonObject): boolean {
  if (anthropic_version !== undefined || typeof max_tokens === 'number') return true;
  if (!Array.isArray(messages)) return false;
  return model !== undefined || output_config !== undefined || messages.every((each) => 'role' in asObject(each));
}

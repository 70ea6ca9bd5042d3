import { identityOf } from '../../json/identity.ts';
import {
  asArray,
  asObject,
  clone,
  entriesOf,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  setOwn,
} from '../../json/value.ts';
import { movedConstraints } from '../../schema/description.ts';
import { listedValues, typeNameOf } from '../../schema/types.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';

/** A closed object can have only the fields that it lists, so those that its conditions name must be listed too. */

const DEPENDENCIES = ['dependentSchemas', 'dependentRequired', 'dependencies'];
export const CONDITIONS = ['if', 'then', 'else', ...DEPENDENCIES];

const withMoved = (schema: JsonObject): JsonObject => ({ ...movedConstraints(schema.description), ...schema });

export function hasConditions(schema: JsonObject): boolean {
  const isCondition = (keyword: string): boolean => CONDITIONS.includes(keyword);
  return Object.keys(schema).some(isCondition) || Object.keys(movedConstraints(schema.description)).some(isCondition);
}

/** A test such as `{"const": "card"}` shows a field's type, but not which values it may have. */
function typesTested(condition: Json | undefined): JsonObject {
  const properties: JsonObject = {};
  for (const [name, test] of entriesOf(asObject(asObject(condition).properties))) {
    const [value] = listedValues(asObject(test)) ?? [];
    const type = asObject(test).type ?? (value === undefined ? undefined : typeNameOf(value));
    setOwn(properties, name, type === undefined ? {} : { type });
  }
  return { properties, required: asArray(asObject(condition).required) };
}

function armsOf(schema: JsonObject): Json[] {
  const whole = withMoved(schema);
  const dependents = DEPENDENCIES.flatMap((keyword) => entriesOf(asObject(whole[keyword]))).flatMap(([name, arm]) =>
    Array.isArray(arm) ? [{ required: [name, ...arm] }] : [{ required: [name] }, arm],
  );
  return [whole.then ?? true, whole.else ?? true, typesTested(whole.if), ...dependents];
}

/** Each field that the arms name, with the schemas that they give it. */
function fieldsIn(arms: Json[], document: SchemaDocument): Map<string, JsonObject[]> {
  const fields = new Map<string, JsonObject[]>();
  const pending = new Set(arms.filter(isObject));
  for (const arm of pending) {
    const merged = document.previewMerge([arm]);
    const whole = typeof merged === 'string' ? arm : merged.schema;
    for (const [name, schema] of entriesOf(asObject(whole.properties))) {
      if (schema === false) continue;
      const given = fields.get(name) ?? [];
      fields.set(name, keysOf(asObject(schema)).length > 0 ? [...given, asObject(schema)] : given);
    }
    for (const name of asArray(whole.required)) if (typeof name === 'string' && !fields.has(name)) fields.set(name, []);
    const members = [whole.allOf, whole.anyOf, whole.oneOf].flatMap(asArray);
    for (const next of [...members, ...(hasConditions(whole) ? armsOf(whole) : [])])
      if (isObject(next)) pending.add(next);
  }
  return fields;
}

function addFields(schema: JsonObject, arms: Json[], document: SchemaDocument, elsewhere = new Set<string>()): void {
  if (schema.additionalProperties === false) return;
  for (const [name, given] of fieldsIn(arms, document)) {
    const listed = getOwn(asObject(schema.properties), name);
    if (listed !== undefined) {
      if (asObject(listed).properties) addFields(asObject(listed), given, document);
    } else if (!elsewhere.has(name)) {
      const distinct = [...new Map(given.map((each) => [identityOf(each), each])).values()];
      schema.properties ??= {};
      setOwn(asObject(schema.properties), name, clone(distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {})));
    }
  }
}

/** What the rest of a composition lists is only refined by a condition, and must not take on its terms for good. */
function listedAround(site: Site, document: SchemaDocument): Set<string> {
  const around: Site[] = [];
  for (let at: Site | undefined = site; at; at = /^(?:all|any|one)Of$/.test(at.keyword ?? '') ? at.parent : undefined)
    around.push(at);
  return new Set(document.reader.expand(around).flatMap(({ schema }) => keysOf(asObject(schema.properties))));
}

/** Adds them as optional properties. An object that was closed already never allowed them. */
export function listConditionalFields(site: Site, document: SchemaDocument): void {
  if (hasConditions(site.schema)) addFields(site.schema, armsOf(site.schema), document, listedAround(site, document));
}

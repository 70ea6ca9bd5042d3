import { asText } from '../../json/stringify.ts';
import { asObject, getOwn, type JsonObject, keysOf, numberOf } from '../../json/value.ts';
import { jsonText } from '../../schema/rewrites.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { isFragment, isObjectSite, reshape, unionKeyword, withField } from './common.ts';
import { hasConditions, listConditionalFields } from './conditional-fields.ts';
import { isMap } from './map.ts';
import { branchSchemas, overlapping } from './overlap.ts';

const COMPOSING = new Set([
  '$ref',
  'allOf',
  'anyOf',
  'oneOf',
  'if',
  'dependencies',
  'dependentRequired',
  'dependentSchemas',
]);

/** The schemas of objects to which other schemas may add properties, which closing them would forbid. */
function partialSchemas(document: SchemaDocument): Set<unknown> {
  const found = new Set<unknown>();
  for (const site of document.sites) {
    const { schema } = site;
    if (
      isFragment(site) ||
      !site.enforced ||
      (site.keys.includes('properties') && site.keys.some((key) => COMPOSING.has(key)))
    )
      found.add(schema).add(document.follow(schema)?.schema);
    const union = site.children.length > 1 && unionKeyword(schema);
    const branches = union ? branchSchemas(site, union, document) : [];
    if (branches.some((branch) => branch.properties && branch.additionalProperties === undefined))
      for (const branch of overlapping(branches, document)) found.add(branch);
  }
  if (found.size === 0) return found;
  const namesakes = new Map<unknown, number>();
  for (const { isProperty, name } of document.sites)
    if (isProperty) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
  // The other parts can add to an object further in as well, where they name the same property.
  for (const { schema, parent, isProperty, name } of document.sites) {
    if (found.has(parent?.schema) && (isProperty ? namesakes.get(name) !== 1 : name === undefined))
      found.add(schema).add(document.follow(schema)?.schema);
  }
  return found;
}

function close(site: Site, properties: JsonObject, document: SchemaDocument): Fix {
  const listsRequired = [...site.required].every((name) => getOwn(properties, asText(name)) !== undefined);
  const listsEnough = (numberOf(site.schema.minProperties) ?? 0) <= keysOf(properties).length;
  const isConditional = hasConditions(site.schema);
  return {
    title: `Set \`additionalProperties\` to false${isConditional ? ', and list the fields that its conditions name' : ''}`,
    safe:
      site.schema.additionalProperties === undefined &&
      listsRequired &&
      listsEnough &&
      !isConditional &&
      !document.once(partialSchemas).has(site.schema),
    rewrite() {
      listConditionalFields(site, document);
      site.schema.additionalProperties = false;
    },
  };
}

export const openObject: SchemaRule = {
  name: 'open-object',
  severity: 'error',
  summary:
    'Every object, at any depth, must set `additionalProperties` to false. An object that lists no properties is never closed by the fix, because it could then only be `{}`.',
  evidence: DOCUMENTED.rules,
  example: withField({ type: 'object', properties: { name: { type: 'string' } }, required: ['name'] }),
  site(site, report, document) {
    const { schema } = site;
    if (!isObjectSite(site) || schema.additionalProperties === false || isMap(schema) || isFragment(site)) return;
    const isAbsent = schema.additionalProperties === undefined;
    if (!isAbsent && schema.additionalProperties !== true && typeof schema.additionalProperties !== 'object') return;
    const isComposed = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? schema.$ref;
    const hasProperties = site.children.some((child) => child.isProperty);
    // With no properties of its own, the fault is the `type` beside the combinator, which another rule reports.
    if (isComposed && !hasProperties) return;
    const isToolRoot = !site.parent && document.usage.use === 'tool';
    const isFreeForm = !hasProperties && !(isToolRoot && isAbsent);
    const asJsonText = (): JsonObject => ({
      ...jsonText(schema.description, { type: 'object' }),
      ...(site.types.includes('null') && { type: ['string', 'null'] }),
    });
    const fix = isFreeForm
      ? site.parent
        ? reshape(site, 'Send it as a JSON string', false, asJsonText)
        : undefined
      : close(site, asObject(schema.properties), document);
    report({
      site,
      at: isAbsent ? undefined : ['additionalProperties'],
      message: isFreeForm
        ? 'The API has no free-form objects, and closing this one would leave only `{}`. List its properties, or send it as a JSON string.'
        : 'This object allows additional properties. Set `additionalProperties` to false.',
      api: isAbsent
        ? "For 'object' type, 'additionalProperties' must be explicitly set to false"
        : `For 'object' type, 'additionalProperties: ${schema.additionalProperties === true ? 'true' : 'object'}' is not supported. Please set 'additionalProperties' to false`,
      fix: isComposed ? undefined : fix,
    });
  },
};

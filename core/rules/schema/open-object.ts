import { asText } from '../../json/stringify.ts';
import { asObject, getOwn, type JsonObject } from '../../json/value.ts';
import { jsonText } from '../../schema/rewrites.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { isFragment, isObjectSite, reshape, withField } from './common.ts';
import { isMap } from './map.ts';

const extended = new WeakMap<SchemaDocument, Set<unknown>>();

/** Whether other schemas add their properties to this one's, which closing it would forbid. */
function isExtended(site: Site, document: SchemaDocument): boolean {
  if (!extended.has(document)) {
    const extenders = document.sites.filter(
      (other) => other.schema.$ref !== undefined && (isFragment(other) || other.schema.properties),
    );
    extended.set(document, new Set(extenders.map(({ schema }) => document.follow(schema)?.schema)));
  }
  return extended.get(document)?.has(site.schema) === true;
}

function close(site: Site, properties: JsonObject, document: SchemaDocument): Fix {
  const listsRequired = [...site.required].every((name) => getOwn(properties, asText(name)) !== undefined);
  return {
    title: 'Set `additionalProperties` to false',
    safe: site.schema.additionalProperties === undefined && listsRequired && !isExtended(site, document),
    rewrite: () => void Object.assign(site.schema, { additionalProperties: false }),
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
    if (schema.additionalProperties === false || !isObjectSite(site) || isMap(schema) || isFragment(site)) return;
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
        ? reshape(site, 'Carry it as JSON text in a string', false, asJsonText)
        : undefined
      : close(site, asObject(schema.properties), document);
    report({
      site,
      at: isAbsent ? undefined : ['additionalProperties'],
      message: isFreeForm
        ? 'The API has no free-form objects, and closing this one would leave only `{}`. List its properties, or carry it as text.'
        : 'This object is open to further properties. Set `additionalProperties` to false.',
      api: isAbsent
        ? "For 'object' type, 'additionalProperties' must be explicitly set to false"
        : `For 'object' type, 'additionalProperties: ${schema.additionalProperties === true ? 'true' : 'object'}' is not supported. Please set 'additionalProperties' to false`,
      fix: isComposed ? undefined : fix,
    });
  },
};

import { asObject, entriesOf, isObject, replaceEntries } from '../../json/value.ts';
import { closedObject, wrapRoot } from '../../schema/rewrites.ts';
import { isDescriptive } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { describeInstead, mergeFix, unionKeyword } from './common.ts';
import { isWellFormed } from './invalid-schema.ts';
import { isWrapper } from './openai-wrapper.ts';

function fixFor(site: Site, document: SchemaDocument): Fix | undefined {
  const { schema } = site;
  if (site.keys.every(isDescriptive)) {
    return {
      title: 'Make it an object with no parameters',
      safe: false,
      rewrite: () => document.replace(site, { ...closedObject([]), ...schema }),
    };
  }
  const union = unionKeyword(schema);
  if (
    union &&
    schema.type === 'object' &&
    schema.properties &&
    site.under(union).every((branch) => !branch.schema.properties && !branch.schema.$ref)
  ) {
    return describeInstead(site, [union]);
  }
  const merged = document.merge([schema]);
  const whole = typeof merged === 'string' ? schema : merged.schema;
  const isObjectLike =
    !unionKeyword(whole) && (whole.type === 'object' || (whole.type === undefined && isObject(whole.properties)));
  if (!isObjectLike)
    return { title: 'Wrap it in an object', safe: false, reshapes: true, rewrite: () => wrapRoot(schema) };
  if (schema.$ref !== undefined || schema.allOf !== undefined)
    return mergeFix(site, document, 'Write the object out at the root');
  return {
    title: 'Set `type` to `object`',
    safe: true,
    rewrite: () => replaceEntries(schema, [['type', 'object'], ...entriesOf(schema)]),
  };
}

export const toolRoot: SchemaRule = {
  name: 'tool-root',
  severity: 'error',
  summary:
    'The root of every tool’s schema, strict or not, must have `type: "object"` and no `anyOf`, `oneOf` or `allOf`.',
  evidence: observed('2026-05-21', 'https://github.com/anthropics/claude-code/issues/40075'),
  example: { use: 'tool', schema: { type: 'string' } },
  everywhere: true,
  document(document, report) {
    const [site] = document.sites;
    const schema = asObject(document.root);
    if (document.usage.use !== 'tool' || (document.usage.strict && isWrapper(schema))) return;
    if (site && schema.type !== undefined && !isWellFormed(site, 'type')) return;
    const combinator = site?.keys.find((key) => key === 'anyOf' || key === 'oneOf' || key === 'allOf');
    if (schema.type === 'object' && !combinator) return;
    const fault = !isObject(document.root)
      ? ': Input does not match the expected shape.'
      : schema.type === 'object'
        ? ': input_schema does not support oneOf, allOf, or anyOf at the top level'
        : `.type: ${schema.type === undefined ? 'Field required' : "Input should be 'object'"}`;
    report({
      site,
      at: [combinator ?? 'type'].filter((key) => schema[key] !== undefined),
      message: combinator
        ? `A tool’s schema cannot have \`${combinator}\` at its root. Make the root one plain object.`
        : 'A tool’s schema must have `"type": "object"` at its root.',
      api: `input_schema${fault}`,
      fix: site && fixFor(site, document),
    });
  },
};

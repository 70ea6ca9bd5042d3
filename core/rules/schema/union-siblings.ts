import { asArray, asObject, type Json, type JsonObject, keysOf, pick } from '../../json/value.ts';
import { wrapRoot } from '../../schema/rewrites.ts';
import { isDescriptive } from '../../schema/subset.ts';
import { declaredTypes } from '../../schema/types.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED, observed } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { isShaping, quoted, reshape, unionKeyword, withField } from './common.ts';

const isRefusedBesideUnion = (keyword: string): boolean =>
  isShaping(keyword) || keyword === 'discriminator' || keyword === '$defs' || keyword === 'definitions';

/** The union with its shared keywords merged into each branch that they leave possible. */
function distribute(
  site: Site,
  document: SchemaDocument,
  method: 'merge' | 'previewMerge' = 'merge',
): { schema: JsonObject; isSafe: boolean } | undefined {
  const { schema } = site;
  const keyword = unionKeyword(schema) ?? 'anyOf';
  const stays = (key: string): boolean => key === keyword || key === 'nullable' || isDescriptive(key);
  const shared = pick(schema, (key) => !stays(key) && key !== 'discriminator');
  const branches: Json[] = [];
  let isSafe = true;
  for (const branch of asArray(schema[keyword])) {
    const types = declaredTypes(asObject(document.follow(asObject(branch))?.schema ?? branch));
    const addsNothing = keysOf(shared).every(
      (key) => key === 'type' && types.length > 0 && types.every((type) => declaredTypes(shared).includes(type)),
    );
    const merged = addsNothing ? { schema: branch, changesMeaning: false } : document[method]([shared, branch], site);
    if (merged === 'inexpressible') return undefined;
    // A branch that nothing fits is dropped, though it may be the shared keywords that are wrong.
    isSafe &&= merged !== 'conflict' && !merged.changesMeaning;
    if (merged !== 'conflict') branches.push(merged.schema);
  }
  return branches.length === 0 ? undefined : { schema: { ...pick(schema, stays), [keyword]: branches }, isSafe };
}

function fixFor(site: Site, siblings: string[], document: SchemaDocument): Fix | undefined {
  const holdsDefinitions = siblings.some(isDescriptive);
  if (holdsDefinitions && site.parent) return undefined;
  const merged = distribute(site, document, 'previewMerge');
  if (!merged) return undefined;
  if (!holdsDefinitions)
    return reshape(site, 'Move them into each branch', merged.isSafe, () => distribute(site, document)?.schema);
  return reshape(site, 'Wrap the union in an object', false, () => {
    const root = distribute(site, document)?.schema;
    if (root) wrapRoot(root);
    return root;
  });
}

export const unionSiblings: SchemaRule = {
  name: 'union-siblings',
  severity: 'error',
  summary:
    '`anyOf` cannot share its object with `type`, `properties`, `required`, `$ref`, `discriminator`, `$defs` and the like. Annotations, `enum` and `const` may stand beside it.',
  evidence: DOCUMENTED.rules,
  example: withField({ type: 'string', anyOf: [{ format: 'date' }, { format: 'email' }] }),
  keywords: ['anyOf', 'oneOf'],
  keyword(site, keyword, report, document) {
    if (unionKeyword(site.schema) !== keyword || (!site.parent && document.usage.use === 'tool')) return;
    const siblings = site.keys.filter(isRefusedBesideUnion).sort();
    if (siblings.length === 0) return;
    const onlyDefinitions = siblings.every(isDescriptive);
    report({
      site,
      at: [keyword],
      mark: 'key',
      evidence: onlyDefinitions ? observed() : undefined,
      message: `A union cannot be combined with ${quoted(siblings)}. ${onlyDefinitions ? 'Make the union a property of a root object that holds the definitions.' : 'Give each branch its whole shape.'}`,
      api: `For 'anyOf', '${siblings.join(', ')}' is not supported`,
      fix: fixFor(site, siblings, document),
    });
  },
};

import { asArray, type JsonObject } from '../../json/value.ts';
import { findModel } from '../../request/models.ts';
import { renameKey } from '../../schema/rewrites.ts';
import { appliesTo, FORMATS, isDescriptive, KEYWORDS } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { Fix, Report, SchemaRule } from '../rule.ts';
import {
  describeInstead,
  isObjectSite,
  notSupported,
  pick,
  remove,
  reshape,
  unionKeyword,
  withField,
} from './common.ts';
import { isWrapper } from './openai-wrapper.ts';

type Verdict = Pick<Report, 'message' | 'severity' | 'evidence' | 'api' | 'fix'>;

const squash = (name: string): string => name.toLowerCase().replace(/[_$-]/g, '');
const BY_SPELLING = new Map(
  [...KEYWORDS.keys()].filter((name) => name !== '$id' && name !== '$schema').map((name) => [squash(name), name]),
);

function allowNull(schema: JsonObject): JsonObject {
  const rest = pick(schema, (key) => key !== 'nullable');
  const union = unionKeyword(rest);
  if (union) return { ...rest, [union]: [...asArray(rest[union]), { type: 'null' }] };
  if (rest.type !== undefined && rest.enum === undefined && rest.const === undefined)
    return { ...rest, type: [...new Set([rest.type, 'null'].flat())] };
  return { anyOf: [pick(rest, (key) => !isDescriptive(key)), { type: 'null' }], ...pick(rest, isDescriptive) };
}

function fixFor(site: Site, keyword: string): Fix {
  const { schema } = site;
  if (keyword === 'nullable' && schema.nullable === true)
    return reshape(site, 'Allow null in the standard way', true, () => allowNull(schema));
  const meant = BY_SPELLING.get(squash(keyword));
  if (meant && meant !== keyword && schema[meant] === undefined)
    return { title: `Change it to \`${meant}\``, safe: false, rewrite: () => renameKey(schema, keyword, meant) };
  // Examples guide the model, and another keyword may hold schemas that references point into.
  if (/^examples?$/.test(keyword)) return { ...describeInstead(site, [keyword]), safe: true };
  return remove(site, keyword, !/^\$(?:recursive|dynamic)Ref$|^extends$|^divisibleBy$|^disallow$/.test(keyword));
}

function nonstandard(site: Site, keyword: string, { isLater, usage }: SchemaDocument): Verdict {
  const advice = keyword === 'nullable' ? 'Add `null` to the type instead.' : 'Remove it.';
  const lead = `\`${keyword}\` is not a JSON Schema keyword`;
  if (isObjectSite(site) && keyword !== 'nullable')
    return { message: `${lead}, and the API refuses those on an object. ${advice}`, api: notSupported(site, keyword) };
  if (isLater) {
    return {
      message: `${lead}, and models after 5.5 refuse most of those. ${advice}`,
      severity: findModel(usage.model) ? 'error' : 'warning',
      evidence: DOCUMENTED.laterModels,
    };
  }
  const effect = keyword === 'nullable' ? 'so it does not allow null' : 'and models after 5.5 refuse most of those';
  return {
    message: `${lead}. This model ignores it, ${effect}. ${advice}`,
    severity: 'warning',
    evidence: DOCUMENTED.earlierModels,
  };
}

function verdictOn(site: Site, keyword: string, document: SchemaDocument): Verdict | undefined {
  const known = KEYWORDS.get(keyword);
  if (!known)
    return keyword === 'discriminator' && unionKeyword(site.schema) ? undefined : nonstandard(site, keyword, document);
  if (known.support === 'constraint' || known.support === 'annotation' || keyword === 'prefixItems') return undefined;
  if (!appliesTo(known, site.types)) {
    if (keyword === 'format' && !FORMATS.has(site.schema.format)) return undefined;
    const message = `\`${keyword}\` is for ${known.type}s and means nothing here. Remove it.`;
    return isObjectSite(site) || known.support === 'structure'
      ? { message, api: notSupported(site, keyword) }
      : { message, severity: 'warning', evidence: INFERRED };
  }
  if (known.support !== 'remark' || !isObjectSite(site)) return undefined;
  if (keyword === '$comment')
    return { message: 'The API refuses `$comment` on an object. Remove it.', api: notSupported(site, keyword) };
  return {
    message: `The API refuses most extra keywords on an object, and \`${keyword}\` is untried there.`,
    severity: 'warning',
    evidence: INFERRED,
  };
}

export const unknownKeyword: SchemaRule = {
  name: 'unknown-keyword',
  severity: 'error',
  summary:
    'On an object, `$comment`, extensions and another type’s keywords are refused. Elsewhere, models up to 5.5 ignore a nonstandard keyword such as `nullable` (a warning), and later models refuse most of them.',
  evidence: observed('2026-11-20'),
  example: withField({
    type: 'object',
    properties: { name: { type: 'string' } },
    required: ['name'],
    additionalProperties: false,
    'x-order': 1,
  }),
  site(site, report, document) {
    if (!site.parent && isWrapper(site.schema)) return;
    for (const keyword of site.keys) {
      const verdict = keyword === 'type' || keyword === 'description' ? undefined : verdictOn(site, keyword, document);
      if (verdict) report({ site, at: [keyword], mark: 'key', fix: fixFor(site, keyword), ...verdict });
    }
  },
};

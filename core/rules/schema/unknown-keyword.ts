import { findModel } from '../../api/models.ts';
import { appliesTo, FORMATS, KEYWORDS } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { FindingDetails, SchemaRule } from '../rule.ts';
import { isObjectSite, notSupported, unionKeyword, withField } from './common.ts';
import { isWrapper } from './openai-wrapper.ts';
import { remedyFor } from './stray-keyword.ts';

type Verdict = Pick<FindingDetails, 'message' | 'severity' | 'evidence' | 'api'>;

function nonstandard(site: Site, keyword: string, { isLater, usage }: SchemaDocument): Verdict {
  const advice = keyword === 'nullable' ? 'Add `null` to the type instead.' : 'Correct or remove it.';
  const lead = `\`${keyword}\` is not a JSON Schema keyword`;
  if (isObjectSite(site) && keyword !== 'nullable')
    return { message: `${lead}, and the API rejects those on an object. ${advice}`, api: notSupported(site, keyword) };
  if (isLater) {
    return {
      message: `${lead}, and models after 5.5 reject most of those. ${advice}`,
      severity: findModel(usage.model) ? 'error' : 'warning',
      evidence: DOCUMENTED.laterModels,
    };
  }
  const effect = keyword === 'nullable' ? 'so it does not allow null' : 'and models after 5.5 reject most of those';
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
    return { message: 'The API rejects `$comment` on an object. Remove it.', api: notSupported(site, keyword) };
  return {
    message: `The API rejects most extra keywords on an object, and \`${keyword}\` is untested there.`,
    severity: 'warning',
    evidence: INFERRED,
  };
}

export const unknownKeyword: SchemaRule = {
  name: 'unknown-keyword',
  severity: 'error',
  summary:
    'On an object, `$comment`, extensions and another type’s keywords are rejected. Elsewhere, models up to 5.5 ignore a nonstandard keyword such as `nullable` (a warning), and later models reject most of them.',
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
      if (!verdict) continue;
      const { message, severity, evidence, api } = verdict;
      const { fix, likelyMistake } = remedyFor(site, keyword, document);
      report({ site, at: [keyword], mark: 'key', message, severity, evidence, api, fix, likelyMistake });
    }
  },
};

import { childPointer } from '../../json/pointer.ts';
import { asText, stringify } from '../../json/stringify.ts';
import { asArray, asObject, isObject, type Json } from '../../json/value.ts';
import { findModel } from '../../request/models.ts';
import { renameKey, withStandardNull } from '../../schema/rewrites.ts';
import { keywordMeant } from '../../schema/spelling.ts';
import { appliesTo, FORMATS, isDescriptive, KEYWORDS } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { Fix, Report, SchemaRule } from '../rule.ts';
import { isObjectSite, notSupported, remove, reshape, unionKeyword, withField } from './common.ts';
import { isWrapper } from './openai-wrapper.ts';

type Verdict = Pick<Report, 'message' | 'severity' | 'evidence' | 'api' | 'fix'>;

/** Keywords of other drafts and tools that say what values are allowed, so that a sweep must not drop them. */
const MEANS_SOMETHING =
  /^(?:\$(?:recursive|dynamic)Ref|extends|divisibleBy|disallow|min|max|options|choices|values|regex)$/;

const SCHEMA_SIGNS = ['type', 'properties', 'enum', '$ref', 'anyOf', 'oneOf', 'allOf'];

const looksLikeSchema = (value: unknown): boolean => isObject(value) && SCHEMA_SIGNS.some((key) => key in value);

/** Schemas or a list of values, which are more likely misplaced than idle: a field outside `properties`, or `items` on an object. */
const holdsWork = (value: Json | undefined): boolean =>
  Array.isArray(value) ? value.length > 0 : looksLikeSchema(value) || Object.values(asObject(value)).some(holdsWork);

/** Examples guide the model, so they are kept: as `examples` where that is taken, and else in words. */
function keepExamples(site: Site, keyword: string): Fix {
  const { schema } = site;
  const given = schema[keyword] as Json;
  const examples = keyword === 'examples' ? asArray(given) : [given];
  const isInWords = isObjectSite(site);
  const rewrite = (): void => {
    delete schema[keyword];
    if (!isInWords) schema.examples = [...asArray(schema.examples), ...examples];
    else
      schema.description = [asText(schema.description ?? ''), ...examples.map((each) => `Example: ${stringify(each)}`)]
        .join('\n')
        .trim();
  };
  return {
    title: isInWords ? `Move \`${keyword}\` into the description` : 'List it in `examples`',
    safe: true,
    rewrite,
  };
}

function remedyFor(site: Site, keyword: string, document: SchemaDocument): Pick<Report, 'fix' | 'isSlip'> {
  const { schema } = site;
  if (keyword === 'nullable' && schema.nullable === true)
    return { fix: reshape(site, 'Allow null in the standard way', true, () => withStandardNull(schema)) };
  const isContainer = typeof schema[keyword] === 'object';
  // The references must first be led elsewhere, which is another rule's fix.
  if (isContainer && document.isReferredInto(childPointer(site.pointer, keyword))) return {};
  if (keyword === 'example' || keyword === 'examples') return { fix: keepExamples(site, keyword) };
  const meant = keywordMeant(keyword);
  if (meant && meant !== keyword && schema[meant] === undefined)
    return {
      fix: { title: `Change it to \`${meant}\``, safe: false, rewrite: () => renameKey(schema, keyword, meant) },
      // A leading underscore is how authors switch a keyword off.
      isSlip: !keyword.startsWith('_') && (meant === 'description' || !isDescriptive(meant)),
    };
  const isWork = isContainer && !keyword.startsWith('x-') && holdsWork(schema[keyword]);
  return { fix: remove(site, keyword, !isWork && !MEANS_SOMETHING.test(keyword)) };
}

function nonstandard(site: Site, keyword: string, { isLater, usage }: SchemaDocument): Verdict {
  const advice = keyword === 'nullable' ? 'Add `null` to the type instead.' : 'Correct or remove it.';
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
      if (verdict) report({ site, at: [keyword], mark: 'key', ...remedyFor(site, keyword, document), ...verdict });
    }
  },
};

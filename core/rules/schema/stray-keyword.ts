import { asText, stringify } from '../../json/stringify.ts';
import { asArray, isObject, type Json } from '../../json/value.ts';
import { renameKey, withStandardNull } from '../../schema/rewrites.ts';
import { keywordMeant, typeNamed } from '../../schema/spelling.ts';
import { isDescriptive, KEYWORDS } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import type { FindingDetails, Fix } from '../rule.ts';
import { isObjectSite, remove, reshape } from './common.ts';

/** What to do with a keyword that `unknown-keyword` reports. Only what is plainly bookkeeping is safe to remove. */

type Remedy = Pick<FindingDetails, 'fix' | 'likelyMistake'>;

/** Keywords of other drafts and tools that say what values are allowed. */
const MEANS_SOMETHING = /^(?:extends|divisibleBy|disallow|min|max|options|choices|values|regex)$/;
const SCHEMA_SIGNS = ['type', 'properties', 'enum', '$ref', 'anyOf', 'oneOf', 'allOf', 'description'];
const SENTENCE = /\S\s+\S+\s+\S/;

/** A schema, its shorthand, or a list of values: a field outside `properties`, say, or `items` on an object. */
function holdsSchema(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (!isObject(value)) return typeof value === 'string' && typeNamed(value) !== undefined;
  return SCHEMA_SIGNS.some((key) => key in value) || Object.values(value).some(holdsSchema);
}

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

/** With no type beside it, `nullable` is meant for the union or the `allOf` that it stands in. */
function nullRemedy(site: Site): Remedy {
  const { schema, parent, keyword } = site;
  const isBare = site.keys.every((key) => key === 'nullable' || isDescriptive(key));
  const replaced = (title: string, write: () => void): Remedy => ({
    likelyMistake: 'misspelt',
    fix: {
      title,
      safe: false,
      rewrite() {
        delete schema.nullable;
        write();
      },
    },
  });
  if (schema.nullable === 'true')
    return replaced('Change it to `true`', () => Object.assign(schema, { nullable: true }));
  if (isBare && parent && keyword === 'allOf')
    return replaced('Move `nullable` beside `allOf`', () => Object.assign(parent.schema, { nullable: true }));
  if (isBare && (keyword === 'anyOf' || keyword === 'oneOf'))
    return replaced('Change it to `"type": "null"`', () => Object.assign(schema, { type: 'null' }));
  return { fix: reshape(site, 'Allow null in the standard way', true, () => withStandardNull(schema)) };
}

export function remedyFor(site: Site, keyword: string, document: SchemaDocument): Remedy {
  const { schema } = site;
  const value = schema[keyword];
  if (keyword === 'nullable' && (value === true || value === 'true')) return nullRemedy(site);
  // The references must first be led elsewhere, which is another rule's fix.
  if (typeof value === 'object' && document.isReferredInto(site, keyword)) return {};
  // Without it any value would pass. Adapt follows it, or says why it cannot.
  if (keyword === '$dynamicRef' || keyword === '$recursiveRef') return {};
  if (keyword === 'example' || keyword === 'examples') return { fix: keepExamples(site, keyword) };
  // A leading underscore is how authors switch a keyword off.
  const isOff = keyword.startsWith('_');
  const meant = keywordMeant(keyword, value);
  if (meant && meant !== keyword && schema[meant] === undefined)
    return {
      fix: { title: `Change it to \`${meant}\``, safe: false, rewrite: () => renameKey(schema, keyword, meant) },
      likelyMistake: !isOff && (meant === 'description' || !isDescriptive(meant)) ? 'misspelt' : undefined,
    };
  if (keyword.startsWith('x-') || isDescriptive(keyword)) return { fix: remove(site, keyword) };
  const isMisplaced = holdsSchema(value) || !site.keys.some((key) => KEYWORDS.has(key));
  const saysSomething = MEANS_SOMETHING.test(keyword) || (typeof value === 'string' && SENTENCE.test(value));
  return {
    fix: remove(site, keyword, !isMisplaced && !saysSomething),
    likelyMistake: isMisplaced && !isOff ? 'misplaced' : undefined,
  };
}

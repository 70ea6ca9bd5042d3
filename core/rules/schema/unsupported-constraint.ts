import { appliesTo, isSupportedMinItems, KEYWORDS, TOGETHER } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import type { SchemaDocument } from '../document.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { Fix, SchemaRule } from '../rule.ts';
import { describeInstead, notSupported, remove, withField } from './common.ts';
import { CONDITIONS, listConditionalFields } from './conditional-fields.ts';
import { isWellFormed } from './invalid-schema.ts';
import { isTuple } from './tuple.ts';

const BY_TUPLE = new Set(['additionalItems', 'unevaluatedItems', 'minItems', 'maxItems']);

function isIdle({ schema, types }: Site, keyword: string): boolean {
  const known = KEYWORDS.get(keyword);
  if (known && !appliesTo(known, types)) return true;
  const value = schema[keyword];
  if (keyword === 'unevaluatedProperties') return schema.additionalProperties !== undefined;
  return (
    keyword === 'additionalItems' ||
    (keyword === 'uniqueItems' && value === false) ||
    (keyword === 'minProperties' && value === 0)
  );
}

function keepOneItem(site: Site): Fix {
  const moved = describeInstead(site, ['minItems']);
  const rewrite = (): void => {
    moved.rewrite?.();
    site.schema.minItems = 1;
  };
  return { ...moved, title: 'Lower it to 1 and keep the count in the description', rewrite };
}

function describeWithFields(site: Site, keywords: string[], document: SchemaDocument): Fix {
  const moved = describeInstead(site, keywords);
  if (!keywords.some((keyword) => CONDITIONS.includes(keyword))) return moved;
  const rewrite = (): void => {
    listConditionalFields(site, document);
    moved.rewrite?.();
  };
  return { ...moved, title: `${moved.title}, and list the fields named there`, rewrite };
}

export const unsupportedConstraint: SchemaRule = {
  name: 'unsupported-constraint',
  severity: 'error',
  summary:
    'Numeric bounds, `multipleOf`, array constraints other than `minItems` 0 or 1, counts and dependencies of properties, `not` and `if` are rejected. The fix tells the model in the description instead, where nothing enforces it.',
  evidence: DOCUMENTED.rules,
  example: withField({ type: 'integer', minimum: 1 }),
  keywords: ['minItems', ...[...KEYWORDS].filter(([, { support }]) => support === 'constraint').map(([name]) => name)],
  keyword(site, keyword, report, document) {
    const { schema, types } = site;
    if (!isWellFormed(site, keyword) || (BY_TUPLE.has(keyword) && isTuple(schema))) return;
    if (keyword === 'minItems') {
      if (isSupportedMinItems(schema.minItems) || (types.length > 0 && !types.includes('array'))) return;
      const api = "For 'array' type, 'minItems' values other than 0 or 1 are not supported (got: [2, 5])";
      report({
        site,
        at: [keyword],
        message: '`minItems` can only be 0 or 1. Ask for the count in the description.',
        api,
        fix: keepOneItem(site),
      });
      return;
    }
    // Keywords that go together share one finding.
    const group = TOGETHER.find((names) => names.includes(keyword))?.filter((name) => schema[name] !== undefined) ?? [
      keyword,
    ];
    if (group[0] !== keyword) return;
    const kind = KEYWORDS.get(keyword)?.type;
    const alike = kind === 'number' ? site.keys.filter((key) => KEYWORDS.get(key)?.type === kind) : [];
    const single = keyword === 'not' ? "Schema keyword 'not' is not supported" : notSupported(site, keyword);
    const idle = group.length === 1 && isIdle(site, keyword);
    report({
      site,
      at: [keyword],
      message: `The API rejects \`${keyword}\`. ${idle ? 'It has no effect here, so remove it.' : 'Put it in the description, and validate it in your own code.'}`,
      api:
        alike.length > 1
          ? single.replace(/property .*/, `properties ${alike.sort().join(', ')} are not supported`)
          : single,
      fix: idle ? remove(site, keyword) : describeWithFields(site, group, document),
    });
  },
};

import { INFERRED } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { isShaping, mergeFix, quoted } from './common.ts';

export const referenceSiblings: SchemaRule = {
  name: 'reference-siblings',
  severity: 'warning',
  summary:
    'A `description` beside `$ref` is accepted. Whether the API honours, ignores or rejects constraints there is unknown.',
  evidence: INFERRED,
  example: { schema: { $ref: '#/$defs/Code', enum: ['a', 'b'], $defs: { Code: { type: 'string' } } } },
  keywords: ['$ref'],
  keyword(site, keyword, report, document) {
    if (site.keys.length === 1 || site.schema.anyOf || site.schema.oneOf || !document.references.targets.has(site))
      return;
    const siblings = site.keys.filter(
      (key) => key !== keyword && (isShaping(key) || key === 'enum' || key === 'const'),
    );
    if (siblings.length === 0) return;
    const isCircular = document.references.circles.length > 0;
    const fix = isCircular ? undefined : mergeFix(site, document, 'Write the definition out here');
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: `The API may ignore or reject ${quoted(siblings)} beside \`$ref\`. Write the definition out here.`,
      fix,
    });
  },
};

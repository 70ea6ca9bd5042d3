import { renameKey } from '../../schema/rewrites.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { describeInstead, withField } from './common.ts';
import { isWellFormed } from './invalid-schema.ts';
import { branchSchemas, overlapping } from './overlap.ts';

export const oneOf: SchemaRule = {
  name: 'one-of',
  severity: 'error',
  summary: '`oneOf` is rejected. `anyOf` means the same where no value can fit two branches.',
  evidence: observed('2026-02-26', 'https://github.com/vercel/ai/issues/12876'),
  example: withField({ oneOf: [{ type: 'string' }, { type: 'integer' }] }),
  keywords: ['oneOf'],
  keyword(site, keyword, report, document) {
    if (!isWellFormed(site, keyword)) return;
    const { schema } = site;
    const safe = overlapping(branchSchemas(site, keyword, document), document).length === 0;
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: `The API rejects \`oneOf\`. Use \`anyOf\`, which ${safe ? 'means the same here' : 'also lets a value fit several branches'}.`,
      api: "Schema type 'oneOf' is not supported",
      fix: schema.anyOf
        ? describeInstead(site, [keyword])
        : { title: 'Change it to `anyOf`', safe, rewrite: () => renameKey(schema, keyword, 'anyOf') },
    });
  },
};

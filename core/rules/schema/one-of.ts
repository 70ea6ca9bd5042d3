import { asArray, asObject, entriesOf, equal, getOwn, type Json, type JsonObject } from '../../json/value.ts';
import { renameKey } from '../../schema/rewrites.ts';
import { commonTypes, declaredTypes, listedValues } from '../../schema/types.ts';
import { observed } from '../evidence.ts';
import type { SchemaRule } from '../rule.ts';
import { describeInstead, withField } from './common.ts';
import { isWellFormed } from './invalid-schema.ts';

const MOST_BRANCHES_COMPARED = 64;

function shareNoValue(a: JsonObject, b: JsonObject): boolean {
  const [valuesA, valuesB] = [listedValues(a), listedValues(b)];
  if (valuesA && valuesB) return !valuesA.some((value) => valuesB.some((other) => equal(value, other)));
  const [typesA, typesB] = [declaredTypes(a), declaredTypes(b)];
  if (typesA.length === 0 || typesB.length === 0) return false;
  const common = commonTypes(typesA, typesB);
  const tellsApart = ([name, schema]: [string, Json]): boolean =>
    asArray(a.required).includes(name) &&
    shareNoValue(asObject(schema), asObject(getOwn(asObject(b.properties), name)));
  return common.length === 0 || (common.join() === 'object' && entriesOf(asObject(a.properties)).some(tellsApart));
}

export const oneOf: SchemaRule = {
  name: 'one-of',
  severity: 'error',
  summary: '`oneOf` is refused. `anyOf` means the same where no value can fit two branches.',
  evidence: observed('2026-02-26', 'https://github.com/vercel/ai/issues/12876'),
  example: withField({ oneOf: [{ type: 'string' }, { type: 'integer' }] }),
  keywords: ['oneOf'],
  keyword(site, keyword, report, document) {
    if (!isWellFormed(site, keyword)) return;
    const { schema } = site;
    const branches = site
      .under(keyword)
      .map((branch) => asObject(document.follow(branch.schema)?.schema ?? branch.schema));
    const safe =
      branches.length <= MOST_BRANCHES_COMPARED &&
      branches.every((a, index) => branches.slice(index + 1).every((b) => shareNoValue(a, b)));
    report({
      site,
      at: [keyword],
      mark: 'key',
      message: `The API refuses \`oneOf\`. Use \`anyOf\`, which ${safe ? 'means the same here' : 'also lets a value fit several branches'}.`,
      api: "Schema type 'oneOf' is not supported",
      fix: schema.anyOf
        ? describeInstead(site, [keyword])
        : { title: 'Change it to `anyOf`', safe, rewrite: () => renameKey(schema, keyword, 'anyOf') },
    });
  },
};

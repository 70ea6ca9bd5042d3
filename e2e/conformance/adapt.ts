import { isDeepStrictEqual } from 'node:util';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { Validator } from '@cfworker/json-schema';
import { adaptSchema, checkSchema } from '../../core/index.ts';
import { patternProblems } from '../../core/schema/pattern-support.ts';
import { FORMATS } from '../../core/schema/subset.ts';
import { walk } from '../../core/schema/walk.ts';
import { type Result, type Section, tally } from './section.ts';

export const atLeast = (share: number, result: Result): Result => ({
  ...result,
  least: Math.ceil(share * result.total),
});
export const counted = (claim: string, passed: number, total: number): Result => ({
  claim,
  total,
  misses: Array(total - passed).fill(''),
});
const same = (value) => value;

export function fault(row, { schema, encode, restore }, use = 'output') {
  const error = checkSchema(JSON.stringify(schema), { use }).find(({ severity }) => severity === 'error');
  if (error) return `${error.rule} at ${error.pointer}`;
  const outside = new Validator(structuredClone(schema), '2020-12');
  for (const answer of row.answers) {
    const encoded = encode(answer);
    const { valid, errors } = outside.validate(encoded);
    if (!valid) return `cannot express an answer: ${errors.at(-1).instanceLocation} ${errors.at(-1).error}`;
    if (!isDeepStrictEqual(restore(encoded), answer)) return 'an answer does not come back';
  }
}

export const scalarsIn = (value) =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(scalarsIn) : [value];

/** How many of `wanted` are in `found`, each counted as often as it is in both. */
export function shared(wanted, found) {
  const left = new Map();
  for (const item of found) left.set(item, (left.get(item) ?? 0) + 1);
  return wanted.filter((item) => left.get(item) > 0 && left.set(item, left.get(item) - 1)).length;
}

/** What a schema tells the model, by kind. Each counts once a schema. */
function told(schema) {
  const sites = walk(schema).filter(({ enforced }) => enforced);
  const all = (pick) => [...new Set(sites.flatMap(pick).filter((item) => item !== undefined))];
  return {
    'property names': all((site) => (site.isProperty ? site.name : undefined)),
    'enum values': all(({ schema: { enum: values, const: value } }) => [values, [value]].flat()).filter(
      (value) => typeof value !== 'object',
    ),
    descriptions: all(({ schema: { description } }) => (typeof description === 'string' ? description : undefined)),
    'supported formats and patterns': all(({ schema: { format, pattern } }) => [
      FORMATS.has(format) ? format : undefined,
      typeof pattern === 'string' && patternProblems(pattern).length === 0 ? pattern : undefined,
    ]),
  };
}

export const adapt: Section = async (cases) => {
  const rows = cases.rows('schemas');
  const adapted = rows.flatMap((row) => {
    try {
      return [{ ...row, adapter: adaptSchema(row.schema) }];
    } catch {
      return [];
    }
  });
  const size = (schema) => JSON.stringify(schema).length;
  const scalars = adapted.flatMap(({ answers, adapter }) =>
    answers.map((answer) => [scalarsIn(answer), scalarsIn(adapter.encode(answer))]),
  );
  const kinds = adapted.map(({ schema, adapter }) => [told(schema), told(adapter.schema)]);
  const kept = Object.keys(told({})).map((kind) => {
    const isKept = (item, after) =>
      kind === 'descriptions' ? after[kind].some((text) => text.includes(item)) : after[kind].includes(item);
    const all = kinds.flatMap(([before, after]) => before[kind].map((item) => isKept(item, after)));
    return atLeast(0.92, counted(`${kind} are kept`, all.filter(Boolean).length, all.length));
  });
  const values = adapted.flatMap(({ id, answers, wrong, adapter }) => [
    ...answers.map((value) => ({ id, adapter, value, isValid: true })),
    ...wrong.map((value) => ({ id, adapter, value, isValid: false })),
  ]);
  const helper = await tally('', rows, (row) =>
    fault(row, { schema: transformJSONSchema(structuredClone(row.schema)), encode: same, restore: same }),
  );
  const large = cases.rows('schemas-large');

  return [
    atLeast(
      0.998,
      await tally('schemas work: no error, and every answer goes there and back', rows, (row) =>
        fault(row, adaptSchema(row.schema)),
      ),
    ),
    atLeast(
      0.998,
      await tally('the same, as strict tools', rows, (row) =>
        fault(row, adaptSchema(row.schema, { use: 'tool' }), 'tool'),
      ),
    ),
    atLeast(
      0,
      counted(
        'for comparison, schemas work after the official SDK helper',
        rows.length - helper.misses.length,
        rows.length,
      ),
    ),
    atLeast(
      0.93,
      counted(
        'scalar values travel typed',
        scalars.reduce((sum, [before, after]) => sum + shared(before, after), 0),
        scalars.reduce((sum, [before]) => sum + before.length, 0),
      ),
    ),
    atLeast(
      0.72,
      counted(
        'schemas need no answer re-encoded',
        adapted.filter(({ answers, adapter }) =>
          answers.every((answer) => isDeepStrictEqual(adapter.encode(answer), answer)),
        ).length,
        rows.length,
      ),
    ),
    ...kept,
    atLeast(
      0.99,
      await tally(
        'stay within three times their size plus 2 KB',
        adapted,
        ({ schema, adapter }) =>
          size(adapter.schema) > 3 * size(schema) + 2048 && `${size(schema)} became ${size(adapter.schema)}`,
      ),
    ),
    atLeast(
      0.999,
      await tally(
        'values are judged rightly by validate',
        values,
        ({ adapter, value, isValid }) =>
          (adapter.validate(value).length === 0) !== isValid && `a ${isValid ? 'valid' : 'wrong'} value`,
      ),
    ),
    await tally('large schemas adapt with no error finding, or are refused with a reason', large, (row) => {
      try {
        return fault({ answers: [] }, adaptSchema(row.schema));
      } catch (error) {
        return error.name !== 'AdaptError' && String(error);
      }
    }),
  ];
};

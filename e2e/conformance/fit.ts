import { adaptSchema } from '../../core/index.ts';
import { createValidator } from '../../core/schema/validate/validate.ts';
import { sampleValue } from '../../server/upstreams/simulator/values/sample.ts';
import { atLeast, counted, fault, scalarsIn, shared } from './adapt.ts';
import { type Section, tally } from './section.ts';

const LIMIT = 72;
const MAX_BYTES = 32 * 1024;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The large schemas come without answers, so the simulator makes some up. */
function answersOf({ schema, answers }, plain) {
  if (answers) return answers;
  const validateSent = createValidator(plain.schema);
  const made = [1, 2, 3].map((seed) => JSON.parse(JSON.stringify(sampleValue(schema, seed))));
  return made.filter((value) => plain.validate(value).length + validateSent(plain.encode(value)).length === 0);
}

function adapted(rows) {
  return rows.flatMap((row) => {
    try {
      return JSON.stringify(row.schema).length <= MAX_BYTES ? [{ ...row, plain: adaptSchema(row.schema) }] : [];
    } catch {
      return [];
    }
  });
}

function typedPercent(rows) {
  const shares = rows.flatMap(({ answers, schema }) => {
    const { encode } = adaptSchema(schema, { fit: LIMIT });
    const filled = answers.filter((answer) => scalarsIn(answer).length > 0);
    const each = filled.map(
      (answer) => shared(scalarsIn(answer), scalarsIn(encode(answer))) / scalarsIn(answer).length,
    );
    return each.length > 0 ? [mean(each)] : [];
  });
  return Math.floor(100 * mean(shares));
}

export const fit: Section = async (cases) => {
  const sets = { 'up to 4 KB': adapted(cases.rows('schemas')), '4 to 32 KB': adapted(cases.rows('schemas-large')) };
  const atRisk = Object.entries(sets).map(([size, all]) => {
    const over = all.filter(({ plain }) => plain.score() >= LIMIT);
    return { size, all, rows: over.map((row) => ({ ...row, answers: answersOf(row, row.plain) })) };
  });
  const rows = atRisk.flatMap((set) => set.rows);
  const fitting = (use) => (row) => {
    const adapter = adaptSchema(row.schema, { fit: LIMIT, use });
    return adapter.score() >= LIMIT ? `scores ${adapter.score()}` : fault(row, adapter, use);
  };
  return [
    ...atRisk.map(({ size, all, rows }) =>
      atLeast(0, counted(`schemas of ${size} score 72 or more after Adapt`, rows.length, all.length)),
    ),
    atLeast(
      0.99,
      await tally('come under 72 with no error, and every answer goes there and back', rows, fitting('output')),
    ),
    atLeast(0.99, await tally('the same, as strict tools', rows, fitting('tool'))),
    atLeast(0.7, counted('of an answer’s values travel typed, on average', typedPercent(rows), 100)),
    ...atRisk.map(({ size, rows }) => atLeast(0, counted(`the same, for schemas of ${size}`, typedPercent(rows), 100))),
  ];
};

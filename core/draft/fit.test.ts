import { expect, test } from 'vitest';
import { changedParts } from '../cases/compared-drafts.ts';
import { object, string } from '../rules/testing.ts';
import { analyse } from './analyse.ts';
import { newDraft, newMessage } from './draft.ts';
import { nextFit, withFit } from './fit.ts';
import { planFit } from './fit-steps.ts';
import { fixSchemas } from './fix.ts';
import { prepareRequest } from './prepare.ts';
import { largeReport } from './testing.ts';

const draftOf = (schema, parts = {}) =>
  newDraft({
    output: { enabled: true, schema: JSON.stringify(schema) },
    messages: [newMessage('user', 'Hi')],
    ...parts,
  });
const report = (parts) => draftOf(largeReport().schema, parts);
const found = (draft, name) => analyse(draft, 'vertex').findings.filter(({ rule }) => rule === name);
const many = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}`, schema]));
const tallyOf = (draft, field, id = 'output') =>
  analyse(draft, 'vertex').adapted[id].fields.rows.find((row) => row.field === field).tally;

test.each([
  [10_000, [300, 145, 72, 28]],
  [200, [140, 100, 72, 28]],
  [120, [95, 72, 46, 18]],
  [80, [72, 53, 33, 12]],
  [30, [24, 17, 10, 3]],
])('a score of %d steps down through %j, if each level is just reached', (start, levels) => {
  let score = start;
  const steps = [4, 3, 2, 1].map((left) => {
    const level = nextFit(score, left);
    score = level - 1;
    return level;
  });
  expect(steps).toEqual(levels);
});

test.each([
  [1, 10],
  [4, 20],
  [8, 40],
  [30, 100],
])('with %d sections and %d metrics, each step has a lower score and a request of its own', (sections, metrics) => {
  const draft = draftOf(largeReport(sections, metrics).schema, { adapt: true });
  const { score, steps } = planFit(draft);
  const scores = [score, ...steps.map((step) => step.score)];
  const drafts = [draft, ...steps.map(({ level }) => withFit(draft, level))];
  expect(steps.length).toBeGreaterThan(1);
  expect(steps.length).toBeLessThanOrEqual(4);
  expect(scores).toEqual([...new Set(scores)].sort((a, b) => b - a));
  expect(scores.at(-1)).toBeLessThan(36);
  expect(new Set(drafts.map((each) => prepareRequest(each, 'vertex').request)).size).toBe(drafts.length);
});

test('a crowded object is first tried with nothing given up, and a schema that cannot shrink is not tried', () => {
  const [first] = planFit(draftOf(object(many(14, { type: ['string', 'null'] })))).steps;
  expect(first).toMatchObject({ level: 72, tally: { enforced: 14, folded: 0, text: 0 } });
  expect(planFit(draftOf(object({ name: string }))).steps).toEqual([]);
});

test('the warning offers Fit where the score is the cause, and Fix all does not take it', () => {
  for (const parts of [{}, { adapt: true }, { adapt: true, fit: 120 }])
    expect(found(report(parts), 'too-complex')).toMatchObject([{ fit: 72 }]);
  expect(found(withFit(report(), 72), 'too-complex')).toEqual([]);
  expect(found(draftOf(object(many(14, { type: ['string', 'null'] }))), 'too-complex')[0].fit).toBeUndefined();
  expect(fixSchemas(report(), 'vertex', true).draft).toMatchObject({ adapt: false });
});

test('the offer leaves room for schemas in the extra request parameters', () => {
  const extra = JSON.stringify({ tools: [{ name: 't', strict: true, input_schema: object(many(30, string)) }] });
  expect(found(report({ extra }), 'too-complex')).toMatchObject([{ fit: 42 }]);
});

test('every field is counted once, also inside text, and a marked one stays enforced', () => {
  const draft = withFit(report(), 20);
  const { tally } = analyse(draft, 'vertex').adapted.output.fields;
  expect(tally.enforced + tally.unlisted + tally.folded + tally.text).toBe(2 + 40 + 8 * 5);
  expect(tallyOf(draft, 'section_3.rows_3[].amount')).toMatchObject({ text: 1 });
  expect(tallyOf({ ...draft, enforced: ['section_3.rows_3[].amount'] }, 'section_3.rows_3[].amount').enforced).toBe(1);
});

test('a tool’s field is marked under the tool’s name', () => {
  const tools = [{ id: 't', name: 'save', description: '', strict: true, schema: report().output.schema }];
  const draft = withFit(draftOf(object({ name: string }), { tools }), 20);
  expect(tallyOf(draft, 'metric_3', 't').enforced).toBe(0);
  expect(tallyOf({ ...draft, enforced: ['save.metric_3'] }, 'metric_3', 't').enforced).toBe(1);
  expect(found({ ...draft, enforced: ['save.metric_3', 'name'] }, 'fit')).toEqual([]);
});

test.each([
  [{ fit: 72 }, /no effect while Adapt is off/],
  [{ adapt: true, fit: 72, enforced: ['section_1.rows_1[]', 'section_1.rows_1.amount'] }, /`section_1.rows_1.amount`/],
  [{ adapt: true, fit: 10, enforced: ['section_1', 'section_2'] }, /not under 10. The fields that must stay enforced/],
  [{ adapt: true, fit: 0.5 }, /the lowest that these schemas can reach/],
])('%j gets one warning', (parts, message) => {
  expect(found(report(parts), 'fit').map((finding) => finding.message)).toEqual([expect.stringMatching(message)]);
});

test('a comparison shows a change of the limit or of the marks', () => {
  const draft = withFit(report(), 72);
  expect(changedParts(draft, withFit(draft, 50))).toMatchObject([{ after: expect.stringContaining('fit: 50') }]);
  expect(changedParts(draft, { ...draft, enforced: ['company'] })).toMatchObject([{ part: 'Settings' }]);
});

import { expect, test } from 'vitest';
import { accuracyOf } from '../cases/accuracy.ts';
import { Scorer } from '../cases/scorer.ts';
import { draftWith, resultWith } from '../cases/testing.ts';
import { buildSnapshot } from './build.ts';
import { outdatedParts } from './outdated.ts';
import { readSnapshot, writeSnapshot } from './snapshot.ts';

const ALL = { prompts: true, replies: true, attachments: true, cases: true };
const KEY = 'sk-ant-0123456789abc';
const tools = [{ id: 't', name: 'find', description: '', strict: false, schema: '{}', result: `CANNED ${KEY}` }];
const sent = draftWith(['text'], [['a'], ['b'], ['c']], { tools });
const draft = {
  ...sent,
  cases: {
    ...sent.cases,
    columns: ['text', 'expected.code', 'expected.lines'],
    rows: ['a', 'b', 'c'].map((text) => [text, 'LABEL', '[{"count":1}]']),
  },
  match: { code: 'loose' },
  checks: [{ name: 'Paid', expression: `paid and code != "CHECKED ${KEY}"` }],
};
const toolCalls = [{ name: 'find', json: `{"id":"WRITTEN ${KEY}"}` }];
const results = [
  { code: 'label', paid: true, lines: [{ count: 1 }] },
  { code: 'label', paid: false, lines: [{ count: 1 }] },
  { code: 'WRITTEN', paid: true, lines: [{ count: 1, WRITTEN: 1 }] },
].map((answer, row) => resultWith(JSON.stringify(answer), { row, toolCalls }));
const batch = { id: 'b', at: 0, target: 'vertex', draft: sent, results };

const share = async (contents, left) =>
  writeSnapshot(await buildSnapshot({ runs: [], readFile: async () => '', ...contents }, { ...ALL, ...left }));

test.each([{}, { replies: false }, { prompts: false }])('with %j, readers see the present scores', async (left) => {
  let snapshot = { draft, batch };
  for (let round = 0; round < 2; round++) {
    ({ snapshot } = readSnapshot(await share(snapshot, left)));
    const lines = snapshot.batch.results.map(new Scorer(snapshot.batch.draft).lineOf);
    expect(lines.map(({ verdict }) => verdict)).toEqual(['correct', 'wrong', 'wrong']);
    expect(accuracyOf(lines).fields).toEqual({ count: 8, of: 10 });
  }
});

test.each([
  ['replies', /WRITTEN/],
  ['prompts', /CANNED/],
  ['cases', /LABEL|CHECKED/],
])('without %s, there is no %s', async (part, mark) => {
  const whole = await share({ draft, batch });
  expect(whole).toMatch(mark);
  expect(whole).not.toContain(KEY);
  expect(await share({ draft, batch }, { [part]: false })).not.toMatch(mark);
});

test('new labels outdate nothing, and a replaced canned result does', () => {
  expect(outdatedParts(sent, draft)).toEqual([]);
  expect(outdatedParts(sent, { ...sent, tools: [{ ...tools[0], result: 'other' }] })).toEqual(['prompt']);
});

import { expect, test } from 'vitest';
import { draftWith, resultWith } from '../cases/testing.ts';
import { buildReportSnapshot, buildSnapshot } from './build.ts';
import { reportContents } from './describe.ts';
import { readSnapshot, writeSnapshot } from './snapshot.ts';

const rows = Array.from({ length: 40 }, (_, row) => [`${row}`, `INPUT${row}.`, `d${row}.pdf`, 'MEMO', `LABEL${row}.`]);
const sent = draftWith(['order_id', 'text', 'file', 'memo', 'expected.code'], rows, {
  system: 'PROMPT',
  variants: [{ id: 'b', system: 'OTHERPROMPT' }],
  checks: [{ name: 'Has a code', expression: 'code != "EXPRESSION"' }],
  report: { note: 'OLDNOTE' },
});
sent.cases.files = rows.map(([row, , name]) => ({
  hash: row.padStart(64, '0'),
  name,
  mediaType: 'application/pdf',
  size: 3,
}));
const results = rows.flatMap((_, row) => [
  resultWith(JSON.stringify({ code: row === 7 ? 'REPLY' : `LABEL${row}.` }), { row }),
  resultWith('{"code":"OTHERREPLY"}', { row, variant: 1 }),
]);
const source = {
  draft: { ...sent, system: 'UNRUN', report: { note: 'NEWNOTE' } },
  runs: [],
  batch: { id: 'b', at: 0, target: 'vertex', draft: sent, results },
  readFile: async () => 'AAAA',
};
const marksIn = (snapshot) =>
  [
    ...new Set(
      writeSnapshot(snapshot).match(/\b(?:(?:INPUT|LABEL)\d+|\w*(?:PROMPT|REPLY|NOTE)|MEMO|EXPRESSION|UNRUN)\b/g),
    ),
  ].sort();

test('a report holds its examples, and nothing of the other cases, columns, variants or drafts', async () => {
  const snapshot = await buildReportSnapshot(source, false);
  expect(marksIn(snapshot).join(' ')).toBe('INPUT0 INPUT20 INPUT7 LABEL0 LABEL20 LABEL7 NEWNOTE PROMPT REPLY');
  expect(Object.keys(snapshot.files)).toHaveLength(3);
  expect(reportContents(snapshot, snapshot.report)).toContain(
    '3 documents, with every page: d0.pdf, d20.pdf and d7.pdf',
  );
  expect(readSnapshot(writeSnapshot(snapshot)).snapshot.report).toEqual(snapshot.report);
  expect(snapshot.report.tallies.map(({ passed }) => passed.count)).toEqual([39, 0]);
});

test('with all the cases it holds the batch, but still no earlier note or later prompt', async () => {
  const snapshot = await buildReportSnapshot(source, true);
  expect(Object.keys(snapshot.files)).toHaveLength(40);
  expect(marksIn(snapshot).filter((mark) => /NOTE|UNRUN|MEMO/.test(mark))).toEqual(['MEMO', 'NEWNOTE']);
});

test('the report of a shared batch has its figures, and no part that was left out', async () => {
  const snapshot = await buildSnapshot(source, { prompts: false, replies: false, attachments: false, cases: true });
  expect(marksIn(snapshot).filter((mark) => /PROMPT|REPLY|UNRUN/.test(mark))).toEqual([]);
  expect(snapshot.files).toEqual({});
  expect(snapshot.report.tallies[0].passed).toEqual({ count: 39, of: 40 });
});

test('a draft that is shared without results has no note', async () => {
  const snapshot = await buildSnapshot(source, { prompts: true, replies: true, attachments: false, cases: false });
  expect(marksIn(snapshot).filter((mark) => mark.endsWith('NOTE'))).toEqual([]);
});

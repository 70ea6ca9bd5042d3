import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../draft/draft.ts';
import { object, string } from '../rules/testing.ts';
import { Baseline, readResultLine } from './baseline.ts';
import { jobsOf } from './batch.ts';
import { judge, readShare } from './gate.ts';
import { junitPieces } from './junit.ts';
import { jsonLine } from './output.ts';
import { Scorer } from './scorer.ts';
import { draftWith } from './testing.ts';

const junitReport = (...args) => [...junitPieces(...args)].join('');

const output = { enabled: true, schema: JSON.stringify(object({ code: string })) };
const tableDraft = (columns, rows, more = {}, files = []) =>
  newDraft({ output, messages: [newMessage('user', '{{id}}')], cases: { columns, rows, files, selected: 0 }, ...more });
const draftOf = (ids, more = {}) =>
  tableDraft(
    ['id', 'expected.code'],
    ids.map((id) => [id, 'yes']),
    more,
  );

function linesOf(draft, isWrong = () => false) {
  const scorer = new Scorer(draft);
  return jobsOf(draft).map((job) => {
    const json = JSON.stringify({ code: isWrong(draft.cases?.rows[job.row][0], job) ? 'no' : 'yes' });
    return scorer.lineOf({ ...job, kind: 'ok', title: 'Valid', json, ms: 1, cost: 0, simulated: false });
  });
}
const printed = (draft, isWrong) => linesOf(draft, isWrong).map((line) => readResultLine(jsonLine(draft, line)));
const against = (results, draft, isWrong) =>
  judge(draft, linesOf(draft, isWrong), { baseline: new Baseline(results, draft) });
const brokenRows = ({ variants }) => variants.map(({ cases }) => cases.filter((c) => c.isBroken).map((c) => c.row));

test('exactly the planted regressions fail, however rows are reordered, added and removed', () => {
  const ids = fc.shuffledSubarray([...'abcdefgh'], { minLength: 1 });
  const mistakes = fc.subarray([...'abcdefgh'].flatMap((id) => [`${id}0`, `${id}1`]));
  const more = { variants: [{ model: 'claude-haiku-4-5' }], repeats: 2 };
  const planted = (wrong, repeat) => (id, job) => job.repeat === repeat && wrong.includes(id + job.variant);
  const property = fc.property(ids, ids, mistakes, mistakes, (before, after, wasWrong, isWrong) => {
    const draft = draftOf(after, more);
    const judgement = against(printed(draftOf(before, more), planted(wasWrong, 0)), draft, planted(isWrong, 1));
    const expected = [0, 1].map((variant) =>
      after.flatMap((id, row) =>
        before.includes(id) && !wasWrong.includes(id + variant) && isWrong.includes(id + variant) ? [row] : [],
      ),
    );
    expect(brokenRows(judgement)).toEqual(expected);
    expect(judgement.hasPassed).toBe(expected.flat().length === 0);
    expect(junitReport('run', draft, judgement).split('<failure ')).toHaveLength(expected.flat().length + 1);
  });
  fc.assert(property, { seed: 17, numRuns: 100 });
});

test('a document is matched by its content, or by its name where the lines have no hash', () => {
  const withFiles = (hashes) =>
    tableDraft(
      ['id', 'file', 'expected.code'],
      Object.keys(hashes).map((name) => ['', name, 'yes']),
      {},
      Object.entries(hashes).map(([name, hash]) => ({ name, hash, mediaType: 'application/pdf', size: 1 })),
    );
  const results = printed(withFiles({ 'a.pdf': '1', 'b.pdf': '2' }));
  const now = withFiles({ 'renamed.pdf': '1', 'b.pdf': '3' });
  expect(brokenRows(against(results, now, () => true))).toEqual([[0]]);
  const unhashed = results.map(({ file_sha256, ...line }) => line);
  expect(brokenRows(against(unhashed, now, () => true))).toEqual([[1]]);
});

test('other columns, the spelling of a header and line endings are no part of the input', () => {
  const now = tableDraft(['ID', 'comment', 'expected.code'], [['a\r\nb', 'new', 'yes']]);
  expect(brokenRows(against(printed(draftOf(['a\nb'])), now, () => true))).toEqual([[0]]);
});

test('repeated rows are cases of their own', () => {
  const draft = draftOf(['a', 'b', 'a'], { repeats: 2 });
  const results = printed(draft, (_, { row }) => row === 0);
  expect(brokenRows(against(results, draft, (id) => id === 'a'))).toEqual([[2]]);
});

test('lines of the first release, which have no `correct`, are judged by their misses', () => {
  const draft = draftOf(['a', 'b']);
  const results = printed(draft, (id) => id === 'a').map(({ correct, ...line }) => line);
  expect(brokenRows(against(results, draft, () => true))).toEqual([[1]]);
});

test('a draft with no table is one case', () => {
  const draft = newDraft({ output });
  expect(new Baseline(printed(draft), draft).covers(0)).toBe(true);
  expect(new Baseline(printed(draftOf(['a'])), draft).covers(0)).toBe(false);
  expect(new Baseline(printed(draft), draftOf(['a'])).covers(0)).toBe(false);
});

test('the floor holds for each variant, and cases that nothing examines do not lift it', () => {
  const rows = [...'abcdefghij'].map((id) => [id, id < 'c' ? 'yes' : '']);
  const draft = tableDraft(['id', 'expected.code'], rows, { variants: [{ model: 'claude-haiku-4-5' }] });
  const lines = linesOf(draft, (id, { variant }) => id === 'a' && variant === 1);
  expect(judge(draft, lines, { minCorrect: 0.7 }).variants.map((each) => each.isBelowFloor)).toEqual([false, true]);
  expect(judge(draft, lines, { minCorrect: 0.5 }).hasPassed).toBe(true);
});

test('a missing repeat makes a run incomplete', () => {
  const draft = draftOf(['a'], { repeats: 2 });
  expect(judge(draft, linesOf(draft).slice(1), { minCorrect: 0 }).hasPassed).toBe(false);
});

test('a share is from 0 to 1, or a percentage', () => {
  expect(['0.9', '90%', '.5', '1', '0', '100 %'].map(readShare)).toEqual([0.9, 0.9, 0.5, 1, 0, 1]);
  for (const text of ['90', '', '101%', '-1', '0,9', 'most']) expect(readShare(text)).toBeUndefined();
});

test('text stays text in the report', () => {
  const draft = draftOf(['"/><b>&]]>\x00\ud800😀']);
  expect(junitReport('run', draft, judge(draft, linesOf(draft), {}))).toContain(
    'name="&quot;/&gt;&lt;b&gt;&amp;]]&gt;\\u0000\\ud800😀 (case 1)"',
  );
});

test('a baseline gives each matched line its own token counts', () => {
  const line = (text, variant, tokens) =>
    readResultLine(
      JSON.stringify({
        input: { text },
        variant,
        kind: 'ok',
        simulated: false,
        usage: tokens && { input_tokens: tokens, output_tokens: tokens + 1 },
      }),
    );
  const lines = [
    line('a', 'A', 10),
    line('a', 'B', 20),
    line('gone', 'A', 30),
    line('b', 'A'),
    line('b', 'B', 40),
    line('b', 'C', 50),
  ];
  const samples = new Baseline(lines, draftWith(['text'], [['b'], ['new'], ['a']], { variants: [{}] })).samples();
  expect(samples.map(({ row, variant, usage }) => [row, variant, usage.input, usage.output])).toEqual([
    [0, 1, 40, 41],
    [2, 0, 10, 11],
    [2, 1, 20, 21],
  ]);
});

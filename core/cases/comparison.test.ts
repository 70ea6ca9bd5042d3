import { expect, test } from 'vitest';
import { newMessage } from '../draft/draft.ts';
import { answerChanges, compareBatches } from './compared-batches.ts';
import { changedParts, workOf } from './compared-drafts.ts';
import { compareCases, headline, signTest } from './comparison.ts';
import { Scorer } from './scorer.ts';
import { draftWith } from './testing.ts';

const VERDICTS = { '+': 'correct', '-': 'wrong', '?': 'unlabelled', _: 'unanswered' };
const attempts = (marks, key = 'a') => [...marks].map((mark) => ({ key, verdict: VERDICTS[mark] }));
const found = ({ cases }) => Object.entries(cases).filter(([, list]) => list.length > 0);

test.each([
  ['-', '+', 'fixed'],
  ['+', '-', 'broken'],
  ['-', '-', 'still-wrong'],
  ['+', '+', 'still-correct'],
  ['?', '?', 'unlabelled'],
  ['?', '+', 'unlabelled'],
  ['?', '-', 'broken'],
  ['-', '?', 'fixed'],
  ['+', '_', 'unanswered'],
  ['_', '+', 'unanswered'],
  ['', '-', 'added'],
  ['+', '', 'removed'],
  ['+-+', '+++', 'fixed'],
  ['---', '+-+', 'still-wrong'],
  ['+++', '++-', 'broken'],
  ['+', '++-', 'still-correct'],
  ['++-', '+', 'still-correct'],
  ['_-', '+_', 'fixed'],
])('a case that goes from “%s” to “%s” is %s, and counts once', (before, after, outcome) => {
  const comparison = compareCases(attempts(before), attempts(after));
  expect(found(comparison).map(([name, list]) => [name, list.length])).toEqual([[outcome, 1]]);
});

test.each([
  [0, 0, 1],
  [1, 0, 1],
  [3, 3, 1],
  [5, 1, 14 / 64],
  [5, 0, 2 / 32],
  [0, 6, 2 / 64],
  [9, 1, 22 / 1024],
  [2500, 2500, 1],
])('the sign test of %i against %i is %f', (fixed, broken, p) => {
  expect(signTest(fixed, broken)).toBeCloseTo(p, 8);
});

test.each([
  ['-----+', '+++++-', '5 fixed, 1 broken', true],
  ['------', '++++++', '6 fixed, 0 broken', false],
  ['??', '??', 'No labelled cases to compare', true],
  ['++', '__', 'No case was answered in both', true],
])('%s to %s reads “%s”', (before, after, text, isWithinChance) => {
  const cases = (marks) => [...marks].flatMap((mark, index) => attempts(mark, String(index)));
  const comparison = compareCases(cases(before), cases(after).reverse());
  expect([headline(comparison), comparison.isWithinChance]).toEqual([text, isWithinChance]);
});

const result = (row, json, more = {}) => ({ row, variant: 0, repeat: 0, kind: 'ok', title: 'Valid', json, ...more });
const table = (rows, more) =>
  draftWith(
    ['order_id', 'text', 'expected.code'],
    rows.map((row) => row.split(',')),
    more,
  );
const scored = (draft, present, codes) => ({
  draft,
  variant: 0,
  lines: codes.map((code, row) => new Scorer(draft, present).lineOf(result(row, JSON.stringify({ code })))),
});

test('batches are matched by input, and both are scored under the present labels', () => {
  const earlier = table(['1,a,', '2,b,stale', '3,c,C', '4,gone,D', '6,f,F']);
  const later = table(['5,new,E', '3,c,C', '2,b,B', '1,a,A', '6,f,F']);
  const comparison = compareBatches(
    scored(earlier, later, ['x', 'B', 'C', 'D', 'F']),
    scored(later, later, ['E', 'x', 'B', 'A']),
  );
  const rows = found(comparison).map(([name, [{ before, after }]]) => [name, before?.row, after?.row]);
  expect(rows).toEqual([
    ['fixed', 0, 3],
    ['broken', 2, 1],
    ['still-correct', 1, 2],
    ['unanswered', 4, 4],
    ['added', undefined, 0],
    ['removed', 3, undefined],
  ]);
});

test('a file with the same name and other content is another case', () => {
  const withFile = (hash) => {
    const draft = draftWith(['file', 'order_id', 'text'], [['a.pdf', '', '']]);
    draft.cases.files = [{ name: 'a.pdf', hash, mediaType: 'application/pdf', size: 1 }];
    return scored(draft, draft, ['A']);
  };
  expect(found(compareBatches(withFile('1'), withFile('2'))).map(([name]) => name)).toEqual(['added', 'removed']);
});

test('two rows with the same input are two cases', () => {
  const draft = table(['1,a,A', '1,a,A']);
  expect(headline(compareBatches(scored(draft, draft, ['x', 'x']), scored(draft, draft, ['A', 'A'])))).toBe(
    '2 fixed, 0 broken',
  );
});

const calls = (...list) => ({ toolCalls: list.map(([name, json]) => ({ name, json })) });
test.each([
  [result(0, '{"a":1,"b":2}'), result(0, '{"b":2,"a":1.0}'), []],
  [
    result(0, '{"a":[{"n":1}]}'),
    result(0, '{"a":[{"n":"1"},2]}'),
    [
      ['a[0].n', '1', '"1"'],
      ['a[1]', undefined, '2'],
    ],
  ],
  [
    result(0, '{"a":[{"n":1},{"n":2},{"n":1}]}'),
    result(0, '{"a":[{"n":2},{"n":1},{"n":1}]}'),
    [['a', '"items 1, 2, 3"', '"items 2, 1, 3"']],
  ],
  [result(0, '{"a":[1,2]}'), result(0, '{"a":[2,2]}'), [['a[0]', '1', '2']]],
  [result(0, '{"a":null}'), result(0, '{}'), [['a', 'null', undefined]]],
  [result(0, '{}', calls(['find', '{"id":1}'])), result(0, '{}', calls(['find', '{"id":2}'])), [['find.id', '1', '2']]],
  [result(0, '{}', calls(['find', '{}'])), result(0, '{}'), [['tool calls', '"find"', '"none"']]],
])('the changes between two answers, %#', (before, after, changes) => {
  expect(answerChanges(before, after).map(({ place, before, after }) => [place, before, after])).toEqual(changes);
});

const tool = { id: 't', name: 'find', description: 'Finds.', strict: true, schema: '{}' };
const base = table(['1,a,A'], { tools: [tool] });
const withCases = (columns, row) => ({ cases: { ...base.cases, columns, rows: [row] } });
test.each([
  [{ match: { code: 'loose' }, checks: [{ name: 'a', expression: 'true' }], title: 'Renamed' }, true, []],
  [
    withCases(['order_id', 'text', 'expected.code', 'expected.note', '$reviewed'], ['1', 'a', 'B', 'n', 'yes']),
    true,
    [],
  ],
  [withCases(base.cases.columns, ['1', 'b', 'A']), false, []],
  [{ output: { enabled: true, schema: JSON.stringify(JSON.parse(base.output.schema), null, 4) } }, false, []],
  [
    { output: { enabled: true, schema: base.output.schema.replace('"Small", "Large"', '"Large", "Small"') } },
    false,
    ['Schema'],
  ],
  [{ messages: [newMessage('user', '{{text}}')] }, false, ['Prompt']],
  [{ tools: [{ ...tool, description: 'Looks up.' }] }, false, ['Tools']],
  [{ tools: [{ ...tool, result: '{}' }] }, false, ['Tools']],
  [{ tools: [{ ...tool, schema: '{"type":"object"}' }], model: 'other' }, false, ['Schema', 'Settings']],
])('an edit of %j is the same work: %s', (change, isSame, parts) => {
  const edited = { ...base, ...change };
  expect(workOf(edited) === workOf(base)).toBe(isSame);
  expect(changedParts(base, edited).map(({ part }) => part)).toEqual(parts);
});

import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../../core/draft/draft.ts';
import { withSelectedRow } from '../../core/draft/placeholders.ts';
import { isStale } from './stale.ts';

const cases = {
  columns: ['name', 'expected.name'],
  rows: [
    ['Ann', 'A'],
    ['Bob', 'B'],
  ],
  files: [],
  selected: 0,
};
const draft = { ...newDraft(), betas: undefined, messages: [newMessage('user', 'Greet {{name}}')], cases };
const sent = withSelectedRow(draft);

test.each([
  ['nothing', {}, false],
  ['the title', { title: 'Renamed' }, false],
  ['another row', { cases: { ...cases, rows: cases.rows.with(1, ['Eve', 'E']) } }, false],
  ['an expected value', { cases: { ...cases, rows: cases.rows.with(0, ['Ann', 'X']) } }, false],
  ['the repeats of a batch', { repeats: 3 }, false],
  ['the selected row', { cases: { ...cases, selected: 1 } }, true],
  ['a value in the prompt', { cases: { ...cases, rows: cases.rows.with(0, ['Eve', 'A']) } }, true],
  ['the system prompt', { system: 'Be brief.' }, true],
  ['the number of messages', { messages: [...draft.messages, newMessage('assistant', '')] }, true],
  ['the schema', { output: { ...draft.output, schema: '{}' } }, true],
  ['the model', { model: 'other' }, true],
  ['a setting that was unset', { settings: { ...draft.settings, temperature: 0 } }, true],
])('after a change to %s', (_, change, expected) => {
  expect(isStale(sent, { ...draft, ...change })).toBe(expected);
  expect(isStale(JSON.parse(JSON.stringify(sent)), { ...draft, ...change })).toBe(expected);
});

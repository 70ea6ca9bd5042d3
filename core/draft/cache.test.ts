import { expect, test } from 'vitest';
import { bodyOf } from './body.ts';
import { newDraft, newMessage } from './draft.ts';
import { withRow, withSelectedRow } from './placeholders.ts';

const pdf = (name) => ({ hash: name.repeat(64), name, mediaType: 'application/pdf', size: 1 });
const tools = [{ id: 't', name: 'find', description: '', strict: false, schema: '{}' }];
const cases = { columns: ['note'], rows: [['x']], files: [], selected: 0 };
const withFile = { columns: ['file'], rows: [['b']], files: [pdf('b')], selected: 0 };
const messages = [newMessage('user', '{{note}}')];

const markers = (value, path = '') =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, member]) =>
    key === 'cache_control' ? [path] : markers(member, `${path}/${key}`),
  );

test.each([
  [['/system/0'], { system: 'Read.', tools }],
  [['/tools/0'], { system: 'Read {{note}}.', tools }],
  [[], {}],
  [[], { system: 'Read.', cache: undefined }],
  [[''], { system: 'Read.', extra: '{"cache_control":{"type":"ephemeral"}}' }],
  [['/messages/1/content/0'], { messages: [newMessage('user', 'Q'), newMessage('assistant', 'A'), ...messages] }],
  [['/messages/0/content/0'], { cases: withFile, messages: [{ ...newMessage('user', 'Read.'), files: [pdf('a')] }] }],
  [['/system/0'], { system: 'Read.', cases: { ...withFile, rows: [['']] }, messages: [newMessage('user', 'Read.')] }],
  [['/messages/0/content/0'], { messages: [{ ...messages[0], files: [pdf('a')] }] }],
  [['/system/0'], { system: 'Read.', messages: [newMessage('user', 'Long instructions. {{note}}')] }],
  [['/system/0'], { system: 'Read.', cases: withFile, messages: [newMessage('user', 'Read.')] }],
  [['/system/0'], { system: 'Read.', cases: undefined }],
  [['/messages/0/content/0'], { system: 'Read.', cases: undefined, messages: [newMessage('user', 'Read.')] }],
])('the marker is at %j', (expected, parts) => {
  expect(markers(bodyOf(newDraft({ cache: true, cases, messages, ...parts }), 'vertex', () => ({})))).toEqual(expected);
});

test.each([
  ['/system/0', [newMessage('user', '{{note}}')]],
  ['/messages/0/content/0', [{ ...newMessage('user', '{{note}}'), files: [pdf('a')] }]],
])('the preview, a single run and every case of a batch mark %s', (expected, messages) => {
  const rows = [
    ['x', 'b'],
    ['', 'b'],
    ['x', ''],
    ['', ''],
  ];
  const drafts = rows.flatMap((_, selected) => {
    const cases = { columns: ['note', 'file'], rows, files: [pdf('b')], selected };
    const draft = newDraft({ cache: true, system: 'Read.', messages, cases });
    return [draft, withSelectedRow(draft), withRow(draft, selected)];
  });
  expect(drafts.flatMap((draft) => markers(bodyOf(draft, 'vertex', () => ({}))))).toEqual(Array(12).fill(expected));
});

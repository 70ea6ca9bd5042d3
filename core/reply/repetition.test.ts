import { expect, test } from 'vitest';
import { repetitionIn } from './repetition.ts';

const rows = (count) => Array.from({ length: count }, (_, index) => `{"id":${index},"done":false}`).join(',');
const paragraph = Array.from({ length: 120 }, (_, index) => `word${index}`).join(' ');

test.each([
  ['text', { text: `Here is the plan.\n${'</invoke>\n'.repeat(900)}</inv` }, '\n</invoke>', 900],
  ['white space in JSON', { json: `{"a":1${' '.repeat(3000)}` }, ' ', 3000],
  ['a long paragraph', { thinking: `So.${paragraph.repeat(5)}` }, paragraph, 5],
  ['the end of a long answer', { json: `[${rows(2000)}${',{"id":7}'.repeat(300)}` }, '},{"id":7', 300],
  ['a tool input that the API closed', { calls: [{ json: `{"q":"${'no '.repeat(400)}"}` }] }, 'no ', 400],
])('finds a loop in %s', (_, content, unit, times) => {
  expect(repetitionIn({ calls: [], ...content })).toEqual({ unit, times });
});

test.each([
  ['rows that differ in a number', `[${rows(500)}`],
  ['a few equal rows', `[${'{"name":null,"street":null,"town":null,"country":null},'.repeat(5)}`],
  ['a line of dashes', `${paragraph}\n${'-'.repeat(240)}`],
  ['a loop that ended', `${'no '.repeat(900)}${paragraph}`],
  ['nothing', ''],
])('finds none in %s', (_, json) => {
  expect(repetitionIn({ calls: [], json })).toBeUndefined();
});

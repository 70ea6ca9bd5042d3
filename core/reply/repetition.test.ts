import { expect, test } from 'vitest';
import { diagnoseReply } from './diagnose.ts';
import { repetitionIn } from './repetition.ts';
import { plain, streamed, text } from './testing.ts';

const rows = (count) => Array.from({ length: count }, (_, index) => `{"id":${index},"done":false}`).join(',');
const paragraph = Array.from({ length: 120 }, (_, index) => `word${index}`).join(' ');

test.each([
  ['text', { text: `Here is the plan.\n${'</invoke>\n'.repeat(900)}</inv` }, '\n</invoke>', 900],
  ['white space in JSON', { json: `{"a":1${' '.repeat(3000)}` }, ' ', 3000],
  ['a long paragraph', { thinking: `So.${paragraph.repeat(5)}` }, paragraph, 5],
  ['the end of a long answer', { json: `[${rows(2000)}${',{"id":7}'.repeat(300)}` }, '},{"id":7', 300],
  [
    'a sentence with a counter',
    { json: `{"a":"${Array.from({ length: 300 }, (_, step) => `${step}. I will check again. `).join('')}` },
    '#. I will check again. ',
    300,
  ],
  ['a tool input that the API closed', { calls: [{ json: `{"q":"${'no '.repeat(400)}"}` }] }, 'no ', 400],
])('finds a loop in %s', (_, content, unit, times) => {
  expect(repetitionIn({ calls: [], ...content })).toEqual({ unit, times });
});

test.each([
  ['rows that differ in a number', `[${rows(500)}`],
  ['a list of numbers', `[${Array.from({ length: 2000 }, (_, index) => index).join(', ')}`],
  ['a few equal rows', `[${'{"name":null,"street":null,"town":null,"country":null},'.repeat(5)}`],
  ['a line of dashes', `${paragraph}\n${'-'.repeat(240)}`],
  ['a loop that ended', `${'no '.repeat(900)}${paragraph}`],
  ['nothing', ''],
])('finds none in %s', (_, json) => {
  expect(repetitionIn({ calls: [], json })).toBeUndefined();
});

test.each([plain, streamed])('a loop is named, and gets no more tokens', (write) => {
  const body = write([text(`Here is the plan.${'</invoke>'.repeat(900)}`)], 'max_tokens');
  expect(diagnoseReply({ request: { max_tokens: 8000 }, status: 200, body })).toMatchObject({
    kind: 'truncated',
    cause: 'repetition',
    detail: 'It wrote `"</invoke>"` 900 times in a row.',
    actions: [{ type: 'resend' }],
  });
});

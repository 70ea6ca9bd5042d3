import { expect, test } from 'vitest';
import { diagnoseReply } from './diagnose.ts';
import { findSuspects } from './suspects.ts';
import { call, plain, REQUEST, streamed, text } from './testing.ts';

const asking = (content) => ({ messages: [{ role: 'user', content }] });
const messageFor = (note, prompt = 'Go.') => findSuspects({ list: [{ note }] }, asking(prompt))[0]?.message;

const DAMAGED = [
  ['## Background\nAda Stone (', /opening bracket/],
  ['她的名字是（', /opening bracket/],
  ['Sie wird „Addie', /inside a quotation/],
  ['Her friends all call her ', /mid-sentence/],
  ['Then she turned and said, ', /mid-sentence/],
  ['He said, ', /mid-sentence/],
  ['The film, titled ', /mid-sentence/],
  ['the so-called ', /mid-sentence/],
  ['See <a class=x href=', /attribute/],
  ['Shelf B is empty.</note>\n<parameter name="labels">stock', /markup.*`labels`/],
  ['Shelf B is empty.</parameter>\n</invoke>', /markup of a tool call\.$/],
  ['Done.</note>', /markup/],
  ['주문을 \uFFFD\uFFFD았습니다', /U\+FFFD/],
  ['Step one \\u2014 measure', /`\\u2014`/],
  ["It's caf\\u00E9 time, isn't it", /`\\u00E9`/],
];

test.each(DAMAGED)('marks %j', (text, message) => {
  expect(messageFor(text)).toMatch(message);
});

test.each(DAMAGED)('does not mark %j where the input has it', (text) => {
  expect(messageFor(text, `Copy this line:\n${text}\nand no more.`)).toBeUndefined();
});

test.each([
  '',
  '(',
  'print(',
  'So sad :(',
  'Ada Stone ("Addie") is a baker.',
  'Sie wird „Addie“ genannt',
  'She is called “Addie”, or “Ada” at work',
  'Er sagte »ja« und ging',
  'Name: ',
  'Use <parameter name="x"> in the configuration',
  'YWJjZA==',
  '<note>Call back</note>',
  '<parameter name="size">3</parameter>',
  '<parameter name="browser" value="chrome"/>',
  'const dash = "\\u2014";',
  '^[\\u4e00-\\u9fff]+$',
  'Write `\\u2014` for a dash',
  'C:\\users\\ada',
])('leaves %j alone', (text) => {
  expect(messageFor(text)).toBeUndefined();
});

test('gives each place, up to a limit', () => {
  expect(findSuspects({ 'a/b': ['fine', '\uFFFD'] }, {}).map(({ pointer }) => pointer)).toEqual(['/a~1b/1']);
  expect(findSuspects(Array(10_000).fill('\uFFFD'), {})).toHaveLength(50);
});

test.each([plain, streamed])('a valid reply with a damaged string says so', (write) => {
  const tools = [{ name: 'find', input_schema: { type: 'object' } }];
  const read = (content, reason) =>
    diagnoseReply({ request: { ...REQUEST, tools }, status: 200, body: write(content, reason) });
  expect(read([text('{"name":"Ada Stone (","plan":"team"}')], 'end_turn')).toMatchObject({
    kind: 'ok',
    title: 'Valid against the schema, but `name` looks corrupted',
    suspects: [{ pointer: '/name' }],
  });
  expect(read([call({ note: 'Empty.</note>\n<parameter name="labels">stock' })], 'tool_use')).toMatchObject({
    kind: 'tool-call',
    suspects: [{ pointer: '/note', tool: 'find', message: expect.stringContaining('`labels`') }],
  });
  expect(read([text('{"name":"Ada","plan":"team"}')], 'end_turn')).not.toHaveProperty('suspects');
});

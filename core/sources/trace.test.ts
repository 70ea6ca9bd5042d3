import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../draft/draft.ts';
import { inputParts } from './input.ts';
import { traceAnswers, unsourced } from './trace.ts';

const file = (mediaType) => ({ hash: 'a'.repeat(64), name: 'scan', mediaType, size: 1 });
const withFile = (mediaType, more = {}) =>
  newDraft({ messages: [{ ...newMessage('user', 'Order A-17.'), files: [file(mediaType)] }], ...more });
const PDF = withFile('application/pdf');
const pdfTexts = (pdf) => new Map([['a'.repeat(64), pdf]]);
const TEXT = pdfTexts({ pages: ['Cover', 'Total 1,248.50'], hasScannedPages: false });
const ANSWER = [{ json: '{"order":"A-17","total":1248.5,"lines":[{"note":"Globex"}],"memo":""}' }];

test('each value gets its part, page and place', () => {
  const trace = traceAnswers(PDF, ANSWER, TEXT);
  expect(trace.answers[0]).toMatchObject([
    { status: 'found', places: [{ part: 1, start: 6, end: 10 }] },
    { status: 'found', quote: '1,248.50', places: [{ part: 0, page: 1, start: 6, end: 14 }] },
    { status: 'missing', field: 'lines[].note', places: [] },
  ]);
  expect(unsourced(trace, 0)).toEqual(['/lines/0/note']);
});

test('a field that is switched off raises no alarm', () => {
  expect(unsourced(traceAnswers({ ...PDF, sourcesOff: ['lines[].note'] }, ANSWER, TEXT), 0)).toEqual([]);
});

test.each([
  ['an image', withFile('image/png'), TEXT],
  ['a scan', PDF, pdfTexts({ pages: [''], hasScannedPages: true })],
  ['a partly scanned PDF', PDF, pdfTexts({ pages: ['Cover', ''], hasScannedPages: true })],
  ['a damaged PDF', PDF, pdfTexts({ error: 'Damaged.' })],
  ['input that was left out', { ...PDF, inputOmitted: true }, TEXT],
])('with %s, nothing is called missing', (_, draft, texts) => {
  const trace = traceAnswers(draft, ANSWER, texts);
  expect(trace.answers[0].at(-1).status).toBe('unknown');
  expect(trace.unsearched).toHaveLength(1);
  expect(unsourced(trace, 0)).toBeUndefined();
});

test('the input is the prompts and tool results of the selected case, and none of the model’s turns', () => {
  const blocks = JSON.stringify([
    { type: 'tool_result', tool_use_id: '1', content: [{ type: 'text', text: 'shipped' }] },
  ]);
  const draft = newDraft({
    system: 'Be brief.',
    messages: [newMessage('user', 'Find {{id}}'), newMessage('assistant', 'Guess'), { ...newMessage('user'), blocks }],
    cases: { columns: ['id'], rows: [['A-1'], ['A-2']], files: [], selected: 1 },
  });
  expect(inputParts(draft).map(({ role, text }) => [role, text])).toEqual([
    ['system', 'Be brief.'],
    ['user', 'Find A-2'],
    ['tool', 'shipped'],
  ]);
});

test('of an answer that is cut off, the values that are whole are looked for', () => {
  const trace = traceAnswers(PDF, [{ json: '{"order":"A-17","lines":[{"note":"Glo' }], TEXT);
  expect(trace.answers[0]).toMatchObject([{ pointer: '/order', status: 'found' }]);
});

import { expect, test } from 'vitest';
import { newDraft, newMessage } from '../draft/draft.ts';
import { buildSnapshot } from './build.ts';
import { flagOmittedInput } from './omitted-input.ts';
import { readPageDocuments } from './page-documents.ts';
import { maskSecrets } from './secrets.ts';
import { slidesOf, sourcePages } from './source-pages.ts';
import { traceShared, traceSharedCases } from './sources.ts';

const KEY = 'sk-ant-abcdefghijklmnop';
const PROJECT = 'acme-secret-1';
const hash = 'a'.repeat(64);
const pages = ['Cover', `Key ${KEY} for Filemark`, 'Nothing', 'Filemark again'];
const texts = new Map([[hash, { pages, hasScannedPages: false }]]);
const draft = newDraft({
  system: `In ${PROJECT}, ask Promptmark`,
  messages: [
    { ...newMessage('user', '{{x}}'), files: [{ name: 'a.pdf', hash, mediaType: 'application/pdf', size: 3 }] },
  ],
  cases: { columns: ['x'], rows: [['From Casemark']], files: [], selected: 0 },
});
const json = JSON.stringify({ a: 'Promptmark', b: 'Filemark', c: 'Casemark', d: 'Invented', key: KEY });
const run = {
  id: 'r',
  at: 0,
  draft,
  target: 'vertex',
  url: '',
  request: '{}',
  reply: { status: 200, body: '', headers: [], eventTimes: [], totalMs: 1, simulated: false },
  diagnosis: { kind: 'ok', title: '', output: { json, violations: [], notes: [] } },
};
const ALL = { prompts: true, replies: true, attachments: true, cases: true };

async function shared(part) {
  const source = { draft, runs: [run], project: PROJECT, readFile: async () => 'AAAA' };
  const [slide] = slidesOf(flagOmittedInput(await buildSnapshot(source, { ...ALL, [part]: false })));
  return slide;
}

test.each([
  [undefined, ['found', 'found', 'found', 'missing', 'unknown']],
  ['prompts', ['unknown', 'found', 'unknown', 'unknown', 'unknown']],
  ['attachments', ['found', 'unknown', 'found', 'unknown', 'unknown']],
  ['cases', ['found', 'found', 'unknown', 'unknown', 'unknown']],
])('with %s left out, neither that nor a redacted key is quoted or called missing', async (part, statuses) => {
  const { draft, answers } = await shared(part);
  const [values] = traceShared(draft, answers, texts).answers;
  expect(values.map(({ status }) => status)).toEqual(statuses);
  expect(values.filter(({ quote }) => quote).map(({ status }) => status)).not.toContain('unknown');
  const [{ notFound }] = traceSharedCases([{ draft, answer: answers[0] }], texts);
  expect(notFound?.map(({ pointer }) => pointer)).toEqual(part ? undefined : ['/d']);
});

test('a place after a redacted project is a place in the redacted text', async () => {
  const { draft, answers } = await shared();
  const [{ start, end }] = traceShared(draft, answers, texts).answers[0][0].places;
  expect(draft.system).not.toContain(PROJECT);
  expect(draft.system.slice(start, end)).toBe('Promptmark');
});

test('only the page of the likeliest place is shown, or else the first', async () => {
  const slide = await shared();
  const found = sourcePages(slide, texts);
  expect(found.map(({ page }) => page)).toEqual([1, 3]);
  expect(found.filter(({ isShown }) => isShown)).toHaveLength(1);
  expect(sourcePages({ ...slide, answers: [] }, texts)).toEqual([{ hash, page: 0, ranges: [], isShown: true }]);
  expect(sourcePages(await shared('attachments'), texts)).toEqual([]);
});

test('masking keeps every offset', () => {
  const original = `${PROJECT} has ${KEY}, a string, and project string: 540`;
  const [{ text, hidden }] = maskSecrets([original], [PROJECT, 'string']);
  expect(text.replace(/█+/g, '*')).toBe('* has *, a string, and project *: 540');
  expect(text.indexOf('540')).toBe(original.indexOf('540'));
  expect(hidden.map(({ start, end }) => original.slice(start, end))).toEqual([KEY, PROJECT, 'string']);
});

test.each([
  [{}, true],
  [{ image: 'other.png' }, false],
  [{ page: -1 }, false],
  [{ ranges: Array(5001).fill({ start: 0, end: 1, boxes: [] }) }, false],
])('the page’s documents are checked on reading (%#)', (change, isKept) => {
  const image = { page: 0, pageCount: 1, width: 1, height: 1, image: 'data:image/webp;base64,AAAA', ranges: [] };
  const documents = { [hash]: { text: texts.get(hash), images: [{ ...image, ...change }], pagesLeftOut: 0 } };
  expect(readPageDocuments(JSON.stringify(documents))).toEqual(isKept ? documents : {});
});

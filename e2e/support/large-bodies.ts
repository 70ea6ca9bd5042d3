import { readFileSync } from 'node:fs';

const fixture = (name: string) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8'));
const sample = fixture('snapshot-v1.json');
const scored = fixture('released/batch.json');

const HOLE = '"HOLE"';
const filled = (value: unknown, json: string): string => JSON.stringify(value).replace(HOLE, () => json);
const listOf = (item: string, bytes: number): string =>
  `[${`${item},`.repeat(Math.floor(bytes / (Buffer.byteLength(item) + 1)) - 1)}${item}]`;
const textOf = (words: string, bytes: number): string => words.repeat(bytes / Buffer.byteLength(words));
const nested = (bytes: number): string => '['.repeat(bytes / 2) + ']'.repeat(bytes / 2);
const keysOf = (count: number, from = 0): string =>
  `{${Array.from({ length: count }, (_, n) => `"${(from + n).toString(36)}":0`).join()}}`;
const withSystem = (system: string): string => JSON.stringify({ ...sample, draft: { ...sample.draft, system } });
const [run] = sample.runs;
const timed = (times: string): string =>
  filled({ ...sample, runs: [{ ...run, reply: { ...run.reply, eventTimes: 'HOLE' } }] }, times);

/** A body of about so many bytes, and the status that it gets at 30 MB. */
export type Shape = { make(bytes: number): string; status: number };

export const SNAPSHOT_SHAPES = {
  'one long text': { make: (bytes) => withSystem(textOf('Some words. ', bytes)), status: 200 },
  'non-Latin text': { make: (bytes) => withSystem(`订单${textOf('Some words. ', bytes)}`), status: 200 },
  attachments: {
    make: (bytes) => JSON.stringify({ ...sample, files: { ['a'.repeat(64)]: textOf('JVBE', bytes) } }),
    status: 200,
  },
  'many runs': {
    make(bytes) {
      const long = JSON.stringify({ ...run, request: run.request + ' '.repeat(6000) });
      return filled({ ...sample, runs: 'HOLE' }, listOf(long, bytes));
    },
    status: 200,
  },
  'a batch of 5,000 cases': {
    make(bytes) {
      const { draft, results } = scored.batch;
      const cases = { ...draft.cases, rows: Array(5000).fill(draft.cases.rows[0]) };
      const batch = { ...scored.batch, draft: { ...draft, cases }, results: 'HOLE' };
      return filled({ ...scored, batch }, listOf(JSON.stringify(results[0]), bytes));
    },
    status: 200,
  },
  'millions of numbers': { make: (bytes) => timed(listOf('1.5', bytes)), status: 413 },
  'millions of bad items': { make: (bytes) => timed(listOf('"not a time"', bytes)), status: 400 },
  'millions of empty objects': { make: (bytes) => timed(listOf('{}', bytes)), status: 413 },
  'millions of keys': {
    make: (bytes) => timed(`[${Array.from({ length: bytes / 6e5 }, (_, n) => keysOf(5e4, n * 5e4)).join()}]`),
    status: 400,
  },
  'deep nesting': { make: (bytes) => timed(nested(bytes)), status: 413 },
} satisfies Record<string, Shape>;

const request = (content: unknown) => ({
  anthropic_version: 'vertex-2023-10-16',
  max_tokens: 1024,
  messages: [{ role: 'user', content }],
});
const withToolInput = (json: string): string => {
  const call = { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'f', input: { data: 'HOLE' } }] };
  const result = { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: 'ok' }] };
  const start = request('Go');
  return filled({ ...start, messages: [...start.messages, call, result] }, json);
};

/** The statuses are the simulator's. */
export const REQUEST_SHAPES = {
  'one long text': { make: (bytes) => JSON.stringify(request(textOf('Some words. ', bytes))), status: 200 },
  'non-Latin lines': { make: (bytes) => JSON.stringify(request(textOf('订单 no. 12\n', bytes * 0.9))), status: 200 },
  'a PDF': {
    make(bytes) {
      const source = { type: 'base64', media_type: 'application/pdf', data: textOf('JVBE', bytes) };
      return JSON.stringify(request([{ type: 'document', source }]));
    },
    status: 200,
  },
  'many objects': {
    make: (bytes) => withToolInput(listOf(`{"a":"${'x'.repeat(150)}"}`, bytes)),
    status: 200,
  },
  'millions of numbers': { make: (bytes) => withToolInput(listOf('1.5', bytes)), status: 413 },
  'millions of empty objects': { make: (bytes) => withToolInput(listOf('{}', bytes)), status: 413 },
  'deep nesting': { make: (bytes) => withToolInput(nested(bytes)), status: 413 },
} satisfies Record<string, Shape>;

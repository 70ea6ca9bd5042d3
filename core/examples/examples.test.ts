import { describe, expect, test } from 'vitest';
import { resultOf } from '../cases/batch.ts';
import { Scorer } from '../cases/scorer.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { readReply } from '../run/read.ts';
import { Run } from '../run/run.ts';
import { traceAnswers } from '../sources/trace.ts';
import { findSample } from './find.ts';
import { draftOf, EXAMPLES } from './gallery.ts';
import { sampleRun } from './sample.ts';

const readers = { prepare: (draft) => prepareRequest(draft, 'vertex'), read: readReply };
const example = (id) => draftOf(EXAMPLES.find((each) => each.id === id));

const everyRow = EXAMPLES.flatMap(({ id }) => {
  const draft = example(id);
  const { cases } = draft;
  return cases
    ? cases.rows.map((_, selected) => [`${id} ${selected + 1}`, { ...draft, cases: { ...cases, selected } }])
    : [[id, draft]];
});
const KINDS = { weather: 'tool-call', trip: 'tool-call', truncation: 'truncated' };

describe.each(everyRow)('the sample of %s', (name, draft) => {
  const run = async () => sampleRun(draft, await findSample(draft), readers);

  test('is valid, and as the labels expect', async () => {
    const sample = await run();
    const { kind, cause, output, calls = [] } = sample.diagnosis;
    expect(kind).toBe(KINDS[name] ?? 'ok');
    expect(cause).not.toBe('suspect');
    expect([output ?? [], calls].flat().flatMap(({ violations }) => violations)).toEqual([]);
    expect(new Scorer(sample.draft).lineOf(resultOf({ row: 0, variant: 0, repeat: 0 }, sample, 0)).misses).toEqual([]);
  });

  test('has only values that Sources finds in the input, but for choices and summaries', async () => {
    const { output, calls } = (await run()).diagnosis;
    const answers = output ? [output] : calls.map(({ name, json }) => ({ tool: name, json }));
    const values = traceAnswers(draft, answers, new Map()).answers.flat();
    expect(values.length).toBeGreaterThan(0);
    const notFound = values.filter(({ status }) => status !== 'found');
    for (const { field, status } of notFound) {
      expect([
        'category',
        'priority',
        'sentiment',
        'summary',
        'currency',
        'rating',
        'topics[].sentiment',
        'diets[]',
      ]).toContain(field);
      expect(status).toBe('derived');
    }
  });

  test('is marked, and holds nothing measured', async () => {
    const { reply, diagnosis, target } = Run.parse(await run());
    expect({ ...reply, target }).toMatchObject({ sample: true, simulated: true, target: 'simulator', headers: [] });
    expect(Object.keys(JSON.parse(reply.body))).toEqual(['type', 'role', 'content', 'stop_reason']);
    expect(diagnosis.usage).toBeUndefined();
  });
});

test.each([
  ['the prompt', ({ messages }) => ({ messages: [{ ...messages[0], text: 'I am someone else.' }] })],
  ['the schema', ({ output }) => ({ output: { ...output, schema: output.schema.replaceAll('email', 'phone') } })],
  ['the system prompt', () => ({ system: 'Write in capitals.' })],
  ['a setting', ({ settings }) => ({ settings: { ...settings, max_tokens: 5 } })],
])('a draft has no sample once %s has changed', async (_, change) => {
  const draft = example('contact');
  expect(await findSample({ ...draft, ...change(draft) })).toBeUndefined();
});

test('a sample fits under any model and location', async () => {
  expect(await findSample({ ...example('contact'), model: 'claude-haiku-4-5', location: 'us-east5' })).toBeDefined();
});

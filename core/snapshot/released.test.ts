import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accuracyOf } from '../cases/accuracy.ts';
import { isFailure, Scorer } from '../cases/scorer.ts';
import { variantFigures } from '../cases/statistics.ts';
import { buildSnapshot } from './build.ts';
import { fromFragment } from './fragment.ts';
import { readSnapshot, writeSnapshot } from './snapshot.ts';

const sample = (name) => readFileSync(new URL(`../../e2e/fixtures/released/${name}`, import.meta.url), 'utf8');

function figuresOf({ batch }) {
  const lines = batch.results.map(new Scorer(batch.draft).lineOf);
  const { valid } = variantFigures(lines);
  const matches = accuracyOf(lines).fields;
  return { valid, matches, failures: lines.filter(isFailure).length };
}

test.each(['batch.json', 'batch-without-replies.json'])('%s opens whole', (name) =>
  expect(readSnapshot(sample(name)).snapshot).toEqual(JSON.parse(sample(name))),
);

test('a long link opens whole', async () =>
  expect((await fromFragment(sample('fragment.txt').trim())).snapshot).toEqual(JSON.parse(sample('batch.json'))));

test('a batch has the same figures without its replies, however often it is passed on', async () => {
  let { snapshot } = readSnapshot(sample('batch.json'));
  for (let round = 0; round < 3; round++) {
    expect(figuresOf(snapshot)).toEqual({ valid: { count: 7, of: 7 }, matches: { count: 6, of: 7 }, failures: 1 });
    const included = { prompts: true, replies: false, attachments: false, cases: true };
    ({ snapshot } = readSnapshot(writeSnapshot(await buildSnapshot(snapshot, included))));
  }
});

test('a batch that holds neither answers nor scores claims no score', () =>
  expect(figuresOf(JSON.parse(sample('batch-without-replies.json')))).toMatchObject({
    matches: { of: 0 },
    failures: 0,
  }));

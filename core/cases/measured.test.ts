import { expect, test } from 'vitest';
import { measure } from './measured.ts';
import { estimateBasis, planBatch } from './plan.ts';
import { draftWith, resultWith } from './testing.ts';

const draftOf = (more, text = 'text') => draftWith(['order_id', 'text'], Array(100).fill(['1', text]), more);
const usage = { input: 5000, output: 2000, cacheRead: 3000, cacheWrite: 0 };
const planAfter = (results, draft = draftOf(), options = {}) =>
  planBatch(draft, 'vertex', { measurements: measure(draftOf(), results), ...options });
const MEASURED = [resultWith('{}', { usage }), resultWith('{}', { usage, row: 1 })];

test('the estimate follows measured calls', () => {
  // 100 × (5,000 × $2 + 2,000 × $10) a million.
  expect(planAfter(MEASURED).cost).toBeCloseTo(3, 6);
  expect(planAfter(MEASURED, draftOf(), { asJob: true }).cost).toBeCloseTo(1.65, 6);
});

test('longer rows add their own size, and do not multiply the error of short ones', () => {
  // 10,000 more tokens in each of 100 rows, at $2 a million.
  expect(planAfter(MEASURED, draftOf({}, `text${'x'.repeat(35_000)}`)).cost).toBeCloseTo(5, 6);
});

test.each([
  [MEASURED, {}, 'from 2 measured calls'],
  [MEASURED, { system: 'Read.' }, 'from 2 measured calls of an earlier version'],
  [MEASURED, { variants: [{ id: 'b', effort: 'max' }] }, 'from 2 measured calls, but a guess for B'],
  [MEASURED, { model: 'claude-opus-5' }, 'guessed from the prompt’s length'],
  [[resultWith('{}', { usage, simulated: true })], {}, 'guessed from the prompt’s length'],
  [[resultWith(undefined, { usage, kind: 'quota' })], {}, 'guessed from the prompt’s length'],
])('the estimate says what it rests on, %#', (results, more, expected) =>
  expect(estimateBasis(planAfter(results, draftOf(more)))).toBe(expected),
);

test('once the API has cached the prefix, its count is used and the minimum is no longer in doubt', () => {
  const draft = draftOf({ system: 'x'.repeat(9000), cache: true });
  // 99 × 3,000 × $1.90 − 3,000 × $0.50, a million.
  expect(planBatch(draft, 'vertex', { measurements: measure(draft, MEASURED) }).caching.text).toBe(
    'Caching should save about $0.56, on the 3,000 tokens that the cases share.',
  );
});

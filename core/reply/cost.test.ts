import { expect, test } from 'vitest';
import { estimateCost } from './cost.ts';

test.each([
  ['claude-sonnet-5-5', 'global', {}, 0.012],
  ['claude-sonnet-5-5', 'eu', {}, 0.0132],
  ['claude-sonnet-5-5', 'global', { cacheRead: 1000 }, 0.0102],
  ['claude-haiku-5-5', 'global', { input: 200_000 }, 0.1025],
])('%s in %s with %j costs $%d', (model, location, more, cost) => {
  const usage = { input: 1000, output: 1000, cacheRead: 0, cacheWrite: 0, ...more };
  expect(estimateCost(usage, { model, location, target: 'vertex' })).toBeCloseTo(cost, 8);
});

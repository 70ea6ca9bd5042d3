import { afterEach, expect, test, vi } from 'vitest';
import { Budget } from './budget.ts';

afterEach(() => vi.useRealTimers());

const BUSY = { status: 503, headers: { 'retry-after': '5' }, envelope: { formwork: { code: 'busy' } } };

test('shares are given in order, and releasing twice frees no more', async () => {
  const budget = new Budget(10);
  const admitted = [];
  const take = (amount) => budget.take(amount).finally(() => admitted.push(amount));
  const release = await take(6);
  const [second, third] = [take(7), take(4)];
  await new Promise(setImmediate);
  expect(admitted).toEqual([6]);
  release();
  release();
  await new Promise(setImmediate);
  expect(admitted).toEqual([6, 7]);
  (await second)();
  await third;
  expect(admitted).toEqual([6, 7, 4]);
});

test('one who leaves the queue lets the next in', async () => {
  const budget = new Budget(10);
  await budget.take(6);
  const left = new AbortController();
  const [first, next] = [budget.take(7, left.signal), budget.take(4)];
  left.abort();
  await expect(first).rejects.toMatchObject({ name: 'AbortError' });
  expect(await next).toBeTypeOf('function');
});

test('a full queue and a long wait are answered as busy', async () => {
  vi.useFakeTimers();
  const budget = new Budget(10, { waiters: 1, waitMs: 1000 });
  await budget.take(10);
  const waiting = budget.take(1).catch((error) => error);
  await expect(budget.take(1)).rejects.toMatchObject(BUSY);
  vi.advanceTimersByTime(1000);
  expect(await waiting).toMatchObject(BUSY);
});

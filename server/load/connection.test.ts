import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { closeIfStalled } from './connection.ts';

afterEach(() => vi.useRealTimers());

test.each([
  ['nothing', 0, true],
  ['a trickle', 100, true],
  ['a slow line', 10_000, false],
])('%s: %d bytes a second', (_name, rate, isClosed) => {
  vi.useFakeTimers();
  const response = Object.assign(new EventEmitter(), { destroy: vi.fn() });
  closeIfStalled(response, () => (Date.now() / 1000) * rate);
  vi.advanceTimersByTime(600_000);
  expect(response.destroy.mock.calls.length > 0).toBe(isClosed);
});

import { afterEach, expect, test, vi } from 'vitest';
import { jobCaller } from './jobs.ts';

afterEach(() => vi.useRealTimers());

/** Answers in turn, until it gets the job that never ends. */
function worker() {
  let isStuck = false;
  const self = {
    terminate() {},
    postMessage({ id, job, args }) {
      isStuck ||= job === 'spin';
      if (!isStuck) setTimeout(() => self.onmessage({ data: { id, result: args[0] } }), 1);
    },
  };
  return self;
}

test('a job that overruns fails alone, and those behind it are done by a fresh worker', async () => {
  vi.useFakeTimers();
  const call = jobCaller(worker, 1000);
  const outcomes = Promise.allSettled([call('echo', 'before'), call('spin'), call('echo', 'behind')]);
  await vi.runAllTimersAsync();
  expect((await outcomes).map(({ value, reason }) => value ?? reason.message)).toEqual([
    'before',
    'The work took over 1 seconds and was stopped.',
    'behind',
  ]);
});

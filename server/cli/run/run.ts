import { setImmediate } from 'node:timers/promises';
import { withJunitFile } from './junit.ts';
import { runOnline } from './online.ts';
import { type RunFlags, type RunOutcome, readRunArguments, setUpRun } from './setup.ts';

async function runFile(file: string, flags: RunFlags): Promise<RunOutcome & { isWritten: boolean }> {
  let isWritten = true;
  process.stdout.once('error', () => {
    isWritten = false;
  });
  const setup = setUpRun(file, flags);
  const outcome = await (flags.batch === undefined
    ? runOnline(setup)
    : (await import('./batch-job.ts')).runBatchJob(setup));
  if (process.stdout.writableLength > 0) await new Promise((resolve) => process.stdout.write('', resolve));
  // A failed write emits its error on a later tick.
  await setImmediate();
  return { ...outcome, isWritten };
}

export async function run(args: string[]): Promise<number> {
  const { file, flags } = readRunArguments(args);
  const { junit } = flags;
  const { hasPassed, isWritten, onWritten, onLost } = await (junit === undefined
    ? runFile(file, flags)
    : withJunitFile(junit, file, () => runFile(file, flags)));
  await (isWritten ? onWritten : onLost)?.();
  return hasPassed ? 0 : 1;
}

import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { junitError } from '../../../core/cases/junit.ts';
import { UsageError } from '../../usage-error.ts';
import { fileProblem } from '../input.ts';
import { isStandardOutput } from './gate.ts';

async function checkReplaceable(path: string): Promise<void> {
  if (path === '-' || (await isStandardOutput(path)))
    throw new UsageError('--junit needs a file of its own, as the results go to standard output.');
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return;
  const text = await readFile(path, 'utf8').catch(() => '');
  if (!/^\s*</.test(text)) throw fileProblem(path, 'This is not a JUnit report, so --junit does not replace it.');
}

async function write(path: string, xml: Iterable<string>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, xml);
  } catch (error) {
    throw fileProblem(path, `Cannot write the report: ${(error as Error).message}.`);
  }
}

/** Writes the report of `work`. Until that is there the file holds an error, so that no earlier pass outlives a failed run. */
export async function withJunitFile<T extends { isWritten: boolean; report(): Iterable<string> }>(
  path: string,
  name: string,
  work: () => Promise<T>,
): Promise<T> {
  await checkReplaceable(path);
  await write(path, junitError(name, 'The run did not finish.'));
  const outcome = await work().catch(async (error: unknown) => {
    if (error instanceof UsageError) await write(path, junitError(name, error.message));
    throw error;
  });
  await write(path, outcome.isWritten ? outcome.report() : junitError(name, 'The results could not be written.'));
  return outcome;
}

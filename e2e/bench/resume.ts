import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { newDraft, newMessage } from '../../core/draft/draft.ts';
import { object, string } from '../../core/rules/testing.ts';
import { cleanEnvironment } from '../support/environment.ts';
import { startGoogle } from '../support/google.ts';
import { answerWith, failWith } from '../support/replies.ts';
import type { Section } from './measure.ts';

const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));
const VARIANTS = ['B', 'C', 'D'].map((id) => ({ id, system: id }));

/** Runs four variants of a table whose last row is refused, and times the run that finishes it. */
async function timeResume(size: number): Promise<number> {
  const google = await startGoogle();
  const { variables, home, dispose } = await cleanEnvironment({ vertex: google });
  const file = join(home, 'snapshot.json');
  async function run(): Promise<number> {
    google.calls.length = 0;
    const child = spawn(process.execPath, [CLI, 'run', file, '--max-cost', '1000'], {
      env: variables,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const [stdout] = await Promise.all([text(child.stdout), once(child, 'close')]);
    return stdout.split('\n').length - 1;
  }
  try {
    const rows = Array.from({ length: size }, (_, row) => [row === size - 1 ? 'last-row' : `Case ${row}`]);
    const draft = newDraft({
      output: { enabled: true, schema: JSON.stringify(object({ code: string })) },
      messages: [newMessage('user', '{{id}}')],
      cases: { columns: ['id'], rows, files: [], selected: 0 },
      variants: VARIANTS,
    });
    await writeFile(
      file,
      JSON.stringify({ formwork: 'snapshot', version: 1, draft, runs: [], files: {}, omitted: [] }),
    );
    const answer = answerWith('{"code":"a"}');
    google.onCall = (call, response) => (call.body.includes('last-row') ? failWith(400, 'No') : answer)(call, response);
    await run();
    google.onCall = answer;
    const start = performance.now();
    const lines = await run();
    if (lines !== size * 4 || google.calls.length !== 4)
      throw new Error(`The resumed run made ${google.calls.length} calls, and printed ${lines} lines.`);
    return performance.now() - start;
  } finally {
    await dispose();
    await google.close();
  }
}

export const resume: Section = async () => {
  const [small, ours] = [await timeResume(1000), await timeResume(5000)];
  return [
    {
      work: 'Resume a run of 5,000 cases and 4 variants',
      ours,
      peer: { name: '1,000 cases', time: small },
      target: 'at most 6x as long',
      isMet: ours <= 6 * small,
    },
  ];
};

import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ImportOptions } from '../../core/import/found.ts';
import { LIMITS } from '../../core/limits.ts';
import script from './describe_module.py?raw';

const DEADLINE_MS = 60_000;

function runScript(python: string, request: string): Promise<string> {
  return new Promise((done, fail) => {
    // `-B` keeps `__pycache__` out of the user's folder.
    const options = { timeout: DEADLINE_MS, killSignal: 'SIGKILL', maxBuffer: LIMITS.snapshotBytes } as const;
    const child = execFile(python, ['-B', '-c', script], options, (error, stdout, stderr) => {
      if (!error && stdout.startsWith('{')) return done(stdout);
      const why = error?.killed
        ? `did not finish within ${DEADLINE_MS / 1000} seconds`
        : typeof error?.code === 'string'
          ? `cannot be started (${error.code})`
          : `failed: ${stderr.trim().split('\n').at(-1) || 'it gave no answer'}`;
      fail(new Error(`--python ${python} ${why}.`));
    });
    child.stdin?.on('error', () => {}).end(request);
  });
}

const stampOf = (paths: string[]): string =>
  paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();

/** Runs sources, which are named from `folder`, in the user's interpreter. An answer lasts while its files stay the same. */
export function pythonRunner(python: string, folder = '.'): NonNullable<ImportOptions['runPython']> {
  const answers = new Map<string, { request: string; answer: string; files: string[]; stamp: string }>();
  return async ({ fileName, ...rest }) => {
    const path = resolve(folder, fileName);
    const request = JSON.stringify({ ...rest, path });
    const known = answers.get(path);
    if (known?.request === request && known.stamp === stampOf(known.files)) return known.answer;
    const answer = await runScript(python, request);
    const {
      files: imported = [],
      models = [],
      error,
    } = JSON.parse(answer) as { files?: string[]; models?: { error?: string }[]; error?: string };
    if (error) throw new Error(`--python ${python} stopped with ${error}`);
    const files = imported.map((file) => resolve(dirname(path), file));
    // A module that failed to load is not among the files, so its correction would go unnoticed.
    if (!models.some((model) => model.error)) answers.set(path, { request, answer, files, stamp: stampOf(files) });
    return answer;
  };
}

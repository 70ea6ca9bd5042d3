import { spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment } from '../support/environment.ts';
import { interleave, type Section, timed } from './measure.ts';

const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

export const cli: Section = async (cases) => {
  const { variables, home, dispose } = await cleanEnvironment();
  const node = (...args: string[]): string => String(spawnSync(process.execPath, args, { env: variables }).stdout);
  try {
    const file = join(home, 'schema.json');
    const texts = cases.schemas().map(({ schema }) => JSON.stringify(schema, null, 2));
    await writeFile(file, texts.find(({ length }) => length >= 4096) ?? '');
    if (!node(CLI, 'check', file)) throw new Error('formwork check printed nothing.');
    const [ours, time] = await interleave(
      21,
      timed(() => node(CLI, 'check', file)),
      timed(() => node('-e', '')),
    );
    return [
      {
        work: 'formwork check on a small schema',
        ours,
        peer: { name: 'bare node', time },
        target: 'at most 3x as long',
        isMet: ours <= 3 * time,
      },
    ];
  } finally {
    await dispose();
  }
};

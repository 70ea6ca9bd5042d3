import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { isLoopback } from '../../core/loopback.ts';
import { createApp } from '../app.ts';
import type { ServedFolder } from '../folder/folder.ts';
import { readSettings, type Settings } from '../settings.ts';
import { closeOnSignals } from '../shutdown.ts';
import { UsageError } from '../usage-error.ts';
import { pythonFrom } from './input.ts';

/** The same relative path works from server/cli and from dist/node. */
const WEB_ROOT = fileURLToPath(new URL('../../dist/web', import.meta.url));

/** With Node's default of 511, part of a burst of connections is reset while the server is busy storing. */
const BACKLOG = 4096;

const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: 'is already in use. Stop what is using it, or choose another with --port or PORT',
  EACCES: 'needs privileges that this user lacks. Choose another with --port or PORT',
  ENOTFOUND: 'cannot be opened, as that name has no address. Choose another with --host',
  EADDRNOTAVAIL: 'cannot be opened, as this machine has no such address. Choose another with --host',
};

async function openFolder(path: string, { host, publicUrl }: Settings, python?: string): Promise<ServedFolder> {
  if (!isLoopback(host) || publicUrl) {
    const setting = isLoopback(host) ? 'Unset FORMWORK_PUBLIC_URL' : 'Leave out --host';
    throw new UsageError(`A folder is served on loopback only, as the page can change its files. ${setting}.`);
  }
  const { ServedFolder } = await import('../folder/folder.ts');
  return ServedFolder.open(path, { runPython: await pythonFrom(python, path) });
}

export async function run(args: string[]): Promise<never> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      host: { type: 'string' },
      project: { type: 'string' },
      python: { type: 'string' },
    },
  });
  const settings = readSettings(process.env, values);
  const { host, port, vertex, access, publicUrl } = settings;

  const [path, ...others] = positionals;
  if (others.length > 0) throw new UsageError('Give one folder to serve.');
  if (path === undefined && values.python) throw new UsageError('--python reads the models of a folder. Name one.');
  const folder = path === undefined ? undefined : await openFolder(path, settings, values.python);

  const app = await createApp(settings, WEB_ROOT, { folder });
  closeOnSignals(app);
  const url = await app.listen({ host, port, backlog: BACKLOG }).catch((error: NodeJS.ErrnoException) => {
    const problem = LISTEN_PROBLEMS[error.code ?? ''];
    throw problem ? new UsageError(`Port ${port} on ${host} ${problem}.`) : error;
  });

  console.log(`Formwork is running at ${url}`);
  console.log(
    vertex
      ? `Runs go to Vertex AI and are billed to the project ${vertex.project}.`
      : 'Replies are simulated. To call Vertex AI, set FORMWORK_PROJECT or pass --project.',
  );
  if (folder) console.log(`The drafts are the draft files in ${folder.root}, and edits are saved to them.`);
  if (access) console.log(`Everyone must sign in${publicUrl ? `, at ${publicUrl}` : ''}.`);
  // Only a signal ends this command.
  return new Promise(() => {});
}

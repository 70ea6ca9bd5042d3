#!/usr/bin/env node
import { setImmediate } from 'node:timers/promises';
import { version } from '../../package.json';
import { UsageError } from '../usage-error.ts';

type Command = {
  usage: string;
  summary: string;
  /** Loaded on demand, so that no command pays for another's imports. `run` resolves to the exit code. */
  load(): Promise<{ run(args: string[]): Promise<number> }>;
};

const COMMANDS: Record<string, Command> = {
  serve: {
    usage: 'serve [FOLDER] [--port N] [--host H] [--project ID]',
    summary:
      'Serve the playground and print its URL. A folder’s draft files are its drafts. With no project, a simulator stands in for Vertex AI.',
    load: () => import('./serve.ts'),
  },
  check: {
    usage:
      'check FILE... [--adapt] [--python PATH] [--model M] [--location L] [--tool] [--as schema|sample] [--name N] [--strict] [--json] [--fix [--unsafe]]',
    summary:
      'Check draft files, schemas, requests, snapshots and all that Import reads. --fix keeps the meaning; the other fixes need --unsafe.',
    load: () => import('./check.ts'),
  },
  adapt: {
    usage: 'adapt FILE [--model M] [--tool] [--as schema|sample] [--name N] [--depth N] [--fit N] [--python PATH]',
    summary:
      'Print the schema to send for a draft file or any file that Import reads. The changes go to standard error. --fit keeps the complexity score under N.',
    load: () => import('./adapt.ts'),
  },
  explain: {
    usage: 'explain [FILE] [--request FILE [--name N]] [--json]',
    summary: 'Diagnose an error or a reply, as copied from a log. With --request, find its place.',
    load: () => import('./explain.ts'),
  },
  run: {
    usage:
      'run FILE [--cases TABLE] [--variant LETTER] [--repeats N] [--baseline RESULTS] [--min-correct SHARE] [--junit FILE] [--python PATH] [--target T] [--project ID] [--max-cost USD] [--concurrency N] [--fresh] [--simulated-turns remove|send] [--batch [gs://BUCKET/PREFIX]] [--model M] [--location L]',
    summary:
      'Run a draft file, a request body or a snapshot, and print one JSON line a run. With --baseline or --min-correct, they alone decide whether wrong cases fail it. A run that stopped goes on where it was, unless --fresh. --batch sends the cases as a batch job.',
    load: () => import('./run.ts'),
  },
  doctor: {
    usage: 'doctor [--project ID] [--model M] [--location L] [--policy FILE] [--rules [--yes]]',
    summary:
      'Check the Vertex set-up with a few tiny billed calls. --rules tries every rule and each of Fit’s encodings against the API.',
    load: () => import('./doctor.ts'),
  },
};

function help(commands: Command[]): string {
  const entries = commands.map(({ usage, summary }) => `  formwork ${usage}\n      ${summary}\n`);
  return `Usage:\n${entries.join('')}  formwork --help | --version`;
}

async function main(argv: string[]): Promise<number> {
  const name = argv[0]?.startsWith('-') ? undefined : argv[0];
  const args = name === undefined ? argv : argv.slice(1);
  const [, command] = Object.entries(COMMANDS).find(([key]) => key === (name ?? 'serve')) ?? [];
  if (!command) throw new UsageError(`There is no command "${name}". See formwork --help.`);

  if (args.includes('--help') || args.includes('-h')) console.log(help(name ? [command] : Object.values(COMMANDS)));
  else if (args.includes('--version')) console.log(version);
  else return (await command.load()).run(args);
  return 0;
}

function isUsageError(error: unknown): error is Error {
  return error instanceof UsageError || /^ERR_PARSE_ARGS_/.test((error as NodeJS.ErrnoException).code ?? '');
}

/** `console.log` swallows a failed write, and a lost result would pass for a success. */
function failWhenOutputIsLost(): void {
  process.stdout.on('error', () => {});
  process.stdout.once('error', ({ code, message }: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, needs no message.
    const isClosed = code === 'EPIPE';
    const reason = code === 'ENOSPC' ? 'the disk is full' : message;
    if (!isClosed) console.error(`formwork: Cannot write to standard output: ${reason}.`);
    process.on('exit', (status) => {
      process.exitCode = isClosed ? status || 2 : 2;
    });
  });
}

/** Does not wait for Node to fall idle: Google's library can keep the socket of a hung token request open for good. */
async function exitOnceFlushed(code: number): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
    // A failed write emits its error on a later tick.
    await setImmediate();
  }
  process.exit(code);
}

failWhenOutputIsLost();
// Not a top-level await: a command's chunk may import from this one, and the two would wait for each other.
main(process.argv.slice(2))
  .catch((error: unknown) => {
    if (!isUsageError(error)) throw error;
    console.error(`formwork: ${error.message}`);
    return 2;
  })
  .then(exitOnceFlushed);

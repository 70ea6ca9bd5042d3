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
      'Start the playground and print its URL. With FOLDER, edit the draft files in it. Without a project, replies are simulated.',
    load: () => import('./serve.ts'),
  },
  check: {
    usage:
      'check FILE... [--adapt] [--python PATH] [--model M] [--location L] [--tool] [--as schema|sample] [--name N] [--strict] [--json] [--fix [--unsafe]]',
    summary:
      'Check draft files, schemas, requests, snapshots, or Pydantic and Zod code. --fix applies safe fixes; add --unsafe for those that change the meaning.',
    load: () => import('./check.ts'),
  },
  adapt: {
    usage: 'adapt FILE [--model M] [--tool] [--as schema|sample] [--name N] [--depth N] [--fit N] [--python PATH]',
    summary:
      'Print an API-compatible version of a schema, and list the changes on standard error. --fit keeps the complexity score under N.',
    load: () => import('./adapt.ts'),
  },
  explain: {
    usage: 'explain [FILE] [--request FILE [--name N]] [--json]',
    summary: 'Explain an API error or reply copied from a log. With --request, locate the cause in that request.',
    load: () => import('./explain.ts'),
  },
  run: {
    usage:
      'run FILE [--cases TABLE] [--variant LETTER] [--repeats N] [--baseline RESULTS] [--min-correct SHARE] [--junit FILE] [--python PATH] [--target T] [--project ID] [--max-cost USD] [--concurrency N] [--fresh] [--simulated-turns remove|send] [--batch [gs://BUCKET/PREFIX]] [--model M] [--location L]',
    summary:
      'Run a draft file, a request body or a snapshot, and print one JSON line per result. If --baseline or --min-correct is given, only those decide whether wrong cases fail the run. An interrupted run resumes, unless you pass --fresh. --batch sends the cases as a batch job.',
    load: () => import('./run/run.ts'),
  },
  doctor: {
    usage: 'doctor [--project ID] [--model M] [--location L] [--policy FILE] [--rules [--yes]]',
    summary:
      'Check the Vertex setup with a few tiny billed calls. --rules tests every checker rule and Fit encoding against the API.',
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

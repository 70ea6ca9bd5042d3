import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment, type Options } from './environment.ts';

const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

export type Output = { stdout: string; stderr: string };
export type Exit = Output & { code: number | null };

export type Formwork = {
  /** The origin, with no trailing slash. */
  url: string;
  pid: number;
  /** The temporary home folder, which holds the empty `gcloud` configuration. */
  home: string;
  /** Grows while the server runs. */
  output: Output;
  /** Resolves when the server has exited. */
  signal(name: NodeJS.Signals): Promise<Exit>;
  stop(): Promise<void>;
};

type Launched = { child: ChildProcessWithoutNullStreams; home: string; output: Output; exit: Promise<Exit> };

async function launch(args: string[], options?: Options): Promise<Launched> {
  const { variables, home, dispose } = await cleanEnvironment(options);
  const child = spawn(process.execPath, [CLI, ...args], { env: variables });
  const output: Output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exit = once(child, 'close').then(async ([code]) => {
    await dispose();
    return { ...output, code };
  });
  return { child, home, output, exit };
}

/** Runs a command of the built CLI to its end, in a clean environment. */
export async function runFormwork(
  args: string[],
  options?: Options & { stdin?: string | Buffer; closesOutput?: boolean; terminated?: Promise<unknown> },
): Promise<Exit> {
  const { child, exit } = await launch(args, options);
  // A command may refuse its input before the end.
  child.stdin.on('error', () => {}).end(options?.stdin);
  if (options?.closesOutput) child.stdout.destroy();
  void options?.terminated?.then(() => child.kill('SIGTERM'));
  return exit;
}

/** Starts the built server on a free port, in a clean environment. */
export async function startFormwork({ args = [], env, vertex }: Options & { args?: string[] } = {}): Promise<Formwork> {
  const { child, home, output, exit } = await launch(args, { vertex, env: { PORT: '0', ...env } });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const printed = /http:\/\/\S+:(\d+)\n/.exec(output.stdout)?.[1];
      // A server that listens on every address is still reached on loopback only.
      if (printed) resolve(`http://127.0.0.1:${printed}`);
    });
    exit.then(({ stderr }) => reject(new Error(`Formwork did not start: ${stderr}`)));
  });
  const signal = (name: NodeJS.Signals): Promise<Exit> => {
    child.kill(name);
    return exit;
  };
  return { url, pid: child.pid as number, home, output, signal, stop: async () => void (await signal('SIGKILL')) };
}

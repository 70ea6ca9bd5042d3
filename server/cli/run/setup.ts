import { parseArgs } from 'node:util';
import { TARGETS, type Target } from '../../../core/api/endpoint.ts';
import { defaultSpendingLimit } from '../../../core/cases/plan.ts';
import { readCallSettings, type Settings } from '../../settings.ts';
import { createUpstreams, type Upstreams } from '../../upstreams/upstreams.ts';
import { UsageError } from '../../usage-error.ts';
import { checkWhere, WHERE_OPTIONS } from '../input.ts';
import { GATE_OPTIONS } from './gate.ts';

const text = { type: 'string' } as const;
const OPTIONS = {
  ...WHERE_OPTIONS,
  ...GATE_OPTIONS,
  cases: text,
  variant: text,
  repeats: text,
  target: text,
  project: text,
  'max-cost': text,
  concurrency: text,
  junit: text,
  python: text,
  batch: text,
  'simulated-turns': text,
  fresh: { type: 'boolean' },
} as const;

/** `batch` is empty where `--batch` has no value. */
export type RunFlags = Partial<Record<Exclude<keyof typeof OPTIONS, 'fresh'>, string>> & { fresh?: boolean };

export type RunSetup = {
  file: string;
  flags: RunFlags;
  settings: Settings;
  upstreams: Upstreams;
  target: Target;
  /** In US dollars. */
  spendingLimit: number;
};

export type RunOutcome = {
  hasPassed: boolean;
  /** The JUnit report, whole or in pieces. */
  report(): Iterable<string>;
  /** Called last, and only if every line and the report were written. Kept state is removed here. */
  onWritten?(): Promise<void>;
  /** Called in its place if they were not. */
  onLost?(): Promise<void>;
};

export function readRunArguments(args: string[]): Pick<RunSetup, 'file' | 'flags'> {
  // `parseArgs` has no optional values.
  const filled = args.map((arg, at) => (arg === '--batch' && !args[at + 1]?.includes('://') ? '--batch=' : arg));
  const { values, positionals } = parseArgs({ args: filled, options: OPTIONS, allowPositionals: true });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1)
    throw new UsageError(
      `run takes one file: a draft file, a request body or a snapshot.${values.batch === '' && file ? ' A bucket for --batch starts with gs://.' : ''}`,
    );
  return { file, flags: values };
}

function chooseTarget(asked: string | undefined, available: Target[]): Target {
  if (asked !== undefined && !TARGETS.some((name) => name === asked))
    throw new UsageError(`--target must be one of ${TARGETS.join(', ')}.`);
  const target = available.find((name) => (asked === undefined ? name !== 'simulator' : name === asked));
  if (target) return target;
  const setting = asked === 'claude' ? 'FORMWORK_CLAUDE_API_KEY' : 'FORMWORK_PROJECT';
  throw new UsageError(
    `${asked ? 'That target is not' : 'No upstream is'} set up. Set ${setting}, or give --target simulator for made-up answers.`,
  );
}

export function setUpRun(file: string, flags: RunFlags): RunSetup {
  checkWhere(flags);
  const settings = readCallSettings(flags.project);
  const upstreams = createUpstreams(settings);
  const target = chooseTarget(flags.target, upstreams.targets);
  const spendingLimit = Number(flags['max-cost']?.replace(/^\$/, '') ?? defaultSpendingLimit(target));
  if (!(spendingLimit > 0)) throw new UsageError('--max-cost must be an amount of US dollars above 0.');
  return { file, flags, settings, upstreams, target, spendingLimit };
}

import { readFileSync, writeFileSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { gotNoAnswer, type Job } from '../../../core/cases/batch.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { prepareRequest } from '../../../core/draft/prepare.ts';
import { Run } from '../../../core/run/run.ts';
import type { RunSetup } from './setup.ts';
import { CannotKeep, fingerprint, openStateFolder, type StateFolder } from './state.ts';

/** A reply as it came, so that it is read and scored afresh. `cost` is that of its case up to this turn. */
const Answer = z.object({ reply: Run.shape.reply, cost: z.number() });
export type Answer = z.infer<typeof Answer>;

/** `key` stands for all that was sent, and `slot` tells apart the cases and repeats that sent the same. */
export type Place = { key: string; slot: string };

const FILE_NAME = /^([0-9a-f]{64})-(\d+-\d+-\d+)\.json$/;
const fileName = ({ key, slot }: Place): string => `${key}-${slot}.json`;
export const slotOf = ({ row, variant, repeat }: Job): string => `${row}-${variant}-${repeat}`;

/** Undefined for a pipe, whose name says nothing about what comes through it. */
async function realFile(path: string): Promise<string | undefined> {
  const stats = path === '-' ? undefined : await stat(path).catch(() => undefined);
  return stats?.isFile() ? realpath(path) : undefined;
}

function destination({ target, settings: { vertex, claude } }: RunSetup): unknown {
  return { vertex: [target, vertex?.project, vertex?.origin], claude: [target, claude?.origin], simulator: [target] }[
    target
  ];
}

/** Files count by name, so that editing one finds the answers that still apply. */
async function commandOf(setup: RunSetup, draft: Draft): Promise<unknown> {
  const { file, flags, target } = setup;
  return [
    (await realFile(file)) ?? [prepareRequest(draft, target), draft.cases?.rows],
    flags.cases && ((await realFile(flags.cases)) ?? draft.cases?.rows),
    flags.variant?.toUpperCase(),
    flags.repeats,
    flags.model,
    flags.location,
    destination(setup),
  ];
}

/** The answers that a command has paid for, a file each, until its results have all been written. */
export class KeptAnswers {
  private readonly saved = new Set<string>();
  private hasFailed = false;

  private constructor(
    private readonly setup: RunSetup,
    private readonly folder: StateFolder | undefined,
    /** What earlier runs left: the slots of each key. */
    readonly earlier: Map<string, Set<string>>,
    /** Replaced once there is a progress line to make way. */
    public warn: (line: string) => void,
  ) {}

  /** Without a data folder, as in a read-only container, a run still works. It only cannot be resumed. */
  static async open(setup: RunSetup, draft: Draft, warn: (line: string) => void): Promise<KeptAnswers> {
    const earlier = new Map<string, Set<string>>();
    let folder: StateFolder;
    try {
      folder = await openStateFolder('answers', await commandOf(setup, draft));
    } catch (error) {
      if (!(error instanceof CannotKeep)) throw error;
      warn(`${error.message} If this run stops early, the next one starts over.`);
      return new KeptAnswers(setup, undefined, earlier, warn);
    }
    if (setup.flags.fresh) await folder.empty();
    for (const name of await readdir(folder.path)) {
      const [, key, slot] = FILE_NAME.exec(name) ?? [];
      if (key && slot) earlier.set(key, (earlier.get(key) ?? new Set<string>()).add(slot));
    }
    return new KeptAnswers(setup, folder, earlier, warn);
  }

  get isEmpty(): boolean {
    return this.earlier.size === 0 && this.saved.size === 0;
  }

  /** `request` names attachments by the hash of their content. */
  keyOf({ model, location, betas }: Draft, request: string): string {
    return fingerprint(request, model, location, betas, destination(this.setup));
  }

  /** Undefined also for a file whose writing was cut short. */
  load(place: Place): Answer | undefined {
    if (!this.folder || !this.earlier.get(place.key)?.has(place.slot)) return undefined;
    try {
      const answer = Answer.parse(JSON.parse(readFileSync(join(this.folder.path, fileName(place)), 'utf8')));
      this.saved.add(fileName(place));
      return answer;
    } catch {
      return undefined;
    }
  }

  /** Synchronous, so that the answer is out of this process before anything else is done with it. */
  save(slot: string, { draft, request, reply, diagnosis }: Run, cost: number): void {
    if (!this.folder || gotNoAnswer(diagnosis)) return;
    const name = fileName({ key: this.keyOf(draft, request), slot });
    if (this.saved.has(name)) return;
    try {
      writeFileSync(join(this.folder.path, name), JSON.stringify({ reply, cost }), { mode: 0o600 });
      this.saved.add(name);
    } catch (error) {
      // Stopping would only make sure that these answers are paid for twice.
      if (!this.hasFailed)
        this.warn(
          `${new CannotKeep(error).message} If this run stops early, the next one repeats the calls from here.`,
        );
      this.hasFailed = true;
    }
  }

  async remove(): Promise<void> {
    await this.folder?.remove();
  }
}

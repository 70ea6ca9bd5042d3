import * as z from 'zod/mini';
import { Batch } from '../cases/batch.ts';
import { Draft } from '../draft/draft.ts';
import { exceedsBytes, LIMITS, megabytes } from '../limits.ts';
import { Report } from '../report/report.ts';
import { Run } from '../run/run.ts';
import { damagedAt, formatProblem } from './format-problem.ts';

export const SNAPSHOT_VERSION = 1;

export const PARTS = ['prompts', 'replies', 'attachments', 'cases'] as const;
export type SnapshotPart = (typeof PARTS)[number];

export const Snapshot = z.object({
  formwork: z.literal('snapshot'),
  version: z.literal(SNAPSHOT_VERSION),
  draft: Draft,
  runs: z.array(Run),
  batch: z.optional(Batch),
  /** It comes with every batch, and also without one. */
  report: z.optional(Report),
  /** Each attachment once, as base64, by its hash. */
  files: z.record(z.string().check(z.regex(/^[0-9a-f]{64}$/)), z.string().check(z.regex(/^[A-Za-z0-9+/=]*$/))),
  /** What the sender had, and chose to leave out. */
  omitted: z.array(z.enum(PARTS)),
});
export type Snapshot = z.infer<typeof Snapshot>;

export type SnapshotReading = { snapshot: Snapshot } | { error: string };

/** In the HTML form, the element that holds the JSON. */
export const DATA_ELEMENT = 'formwork-snapshot';
const EMBEDDED = new RegExp(`<script type="application/json" id="${DATA_ELEMENT}">([^<]*)</script>`);

/** Whether a text means to be a snapshot, as JSON or as a page, even if it is damaged. */
export function looksLikeSnapshot(text: string): boolean {
  const start = text.trimStart();
  return start.startsWith('<') ? start.includes(`id="${DATA_ELEMENT}"`) : /"formwork"\s*:\s*"snapshot"/.test(start);
}

/** `parsed` is the JSON as it was written, with any fields that the format lacks. */
export function parseSnapshot(text: string): { snapshot: Snapshot; parsed: unknown } | { error: string } {
  if (exceedsBytes(text, LIMITS.snapshotBytes))
    return { error: `The snapshot is larger than ${megabytes(LIMITS.snapshotBytes)}, which is the limit.` };
  let json: { formwork?: unknown; version?: unknown; files?: unknown } | null;
  try {
    json = JSON.parse(text.trimStart());
  } catch {
    return { error: 'The snapshot is damaged: it is cut short, or is not JSON. Ask for it again.' };
  }
  if (json?.formwork !== 'snapshot') return { error: 'This is not a Formwork snapshot.' };
  if (typeof json.version === 'number' && json.version > SNAPSHOT_VERSION) {
    return {
      error: `The snapshot has version ${json.version}, and this Formwork reads up to ${SNAPSHOT_VERSION}. Update Formwork to open it.`,
    };
  }
  const problem = formatProblem(Snapshot, json);
  if (problem) return { error: problem };
  // The files have just been checked, and are too large to go through twice.
  const files = json.files as Snapshot['files'];
  const { data, error } = Snapshot.safeParse({ ...json, files: {} });
  return data ? { snapshot: { ...data, files }, parsed: json } : { error: damagedAt(error.issues[0]?.path ?? []) };
}

/** Reads a snapshot's JSON. */
export function readSnapshot(text: string): SnapshotReading {
  const reading = parseSnapshot(text);
  return 'error' in reading ? reading : { snapshot: reading.snapshot };
}

/** Reads either file: the JSON, or the page that holds it. */
export function readSnapshotFile(text: string): SnapshotReading {
  return readSnapshot(text.trimStart().startsWith('<') ? (EMBEDDED.exec(text)?.[1] ?? '') : text);
}

export const writeSnapshot = (snapshot: Snapshot): string => `${JSON.stringify(snapshot, null, 2)}\n`;

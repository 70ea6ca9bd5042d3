import * as z from 'zod/mini';
import { Batch, CaseResult } from '../../../core/cases/batch.ts';
import { Draft } from '../../../core/draft/draft.ts';
import { bytesOf, hashOf } from '../../../core/import/bytes.ts';
import { Run } from '../../../core/run/run.ts';

/**
 * A backup is JSON Lines, since all of it may not fit one string: a header, a line for each stored record, and a last
 * line with a checksum of the others.
 */

const VERSION = 1;
const Header = z.object({ formworkBackup: z.number() });
const Footer = z.object({ checksum: z.string() });

const jobKey = z.tuple([z.string(), z.string()]);
const TypedResult = z.object({ place: z.string(), input: z.string(), text: z.string(), isError: z.boolean() });

const Entry = z.discriminatedUnion('store', [
  z.object({
    store: z.literal('drafts'),
    value: z.object({
      id: z.string(),
      draft: Draft,
      savedAt: Run.shape.at,
      untouched: z.boolean(),
      typedResults: z.optional(z.array(TypedResult)),
    }),
    rows: z.optional(z.array(z.array(z.string()))),
  }),
  z.object({ store: z.literal('files'), key: z.string(), value: z.string() }),
  z.object({ store: z.literal('runs'), value: Run }),
  z.object({
    store: z.literal('batches'),
    value: z.extend(z.omit(Batch, { results: true }), { draftIds: z.optional(z.array(z.string())) }),
  }),
  z.object({ store: z.literal('caseResults'), key: jobKey, value: CaseResult }),
  z.object({ store: z.literal('caseRuns'), key: jobKey, value: Run }),
]);
export type Entry = z.infer<typeof Entry>;

/** Each line's checksum takes in the one before, so that a changed or missing line shows. */
const chained = (checksum: string, line: string): Promise<string> => hashOf(new TextEncoder().encode(checksum + line));

export async function writeBackup(entries: AsyncIterable<unknown> | Iterable<unknown>): Promise<Blob> {
  const parts = [`${JSON.stringify({ formworkBackup: VERSION })}\n`];
  let checksum = '';
  for await (const entry of entries) {
    const line = JSON.stringify(entry);
    checksum = await chained(checksum, line);
    parts.push(line, '\n');
  }
  return new Blob([...parts, JSON.stringify({ checksum }), '\n']);
}

async function* linesOf(file: Blob): AsyncGenerator<string> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let line = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first, ...others] = chunk.value.split('\n');
    line += first;
    for (const other of others) {
      yield line.trim();
      line = other;
    }
  }
  yield line.trim();
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

async function isReadable(value: unknown): Promise<boolean> {
  const { data } = Entry.safeParse(value);
  if (data?.store !== 'files') return data !== undefined;
  // Content must not pose as another attachment.
  try {
    return (await hashOf(bytesOf(data.value))) === data.key;
  } catch {
    return false;
  }
}

/** Throws unless the file is whole. `unreadable` counts the records that this release does not understand. */
export async function readBackup(file: File): Promise<{ entries: Entry[]; unreadable: number }> {
  const refusal = (reason: string): Error => new Error(`\`${file.name}\` ${reason}. Nothing was loaded.`);
  const [header = ''] = (await file.slice(0, 1024).text()).split('\n');
  const version = Header.safeParse(parsed(header)).data?.formworkBackup;
  if (version === undefined) throw refusal('is not a Formwork backup');
  if (version > VERSION) throw refusal('was written by a newer Formwork');

  const entries: Entry[] = [];
  let [number, unreadable, checksum] = [0, 0, ''];
  let footer: z.infer<typeof Footer> | undefined;
  for await (const line of linesOf(file)) {
    if (++number === 1 || line === '') continue;
    const value = parsed(line);
    if (value === undefined || footer) throw refusal(`is damaged at line ${number}`);
    footer = Footer.safeParse(value).data;
    if (footer) continue;
    checksum = await chained(checksum, line);
    // It is kept as written, with any fields that a newer release added.
    if (await isReadable(value)) entries.push(value as Entry);
    else unreadable++;
  }
  if (!footer) throw refusal('is damaged: its end is missing');
  if (footer.checksum !== checksum) throw refusal('is damaged: its content has changed since it was downloaded');
  return { entries, unreadable };
}

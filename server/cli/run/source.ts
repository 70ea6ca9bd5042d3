import { readFile } from 'node:fs/promises';
import { type OnSkipped, type Table, TableError } from '../../../core/cases/grid.ts';
import { isWorkbookName } from '../../../core/cases/sheets.ts';
import { ENCODING_ADVICE, readTable } from '../../../core/cases/table.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { schemasOfDraft } from '../../../core/draft/schemas.ts';
import { unreadOf } from '../../../core/draft/unread.ts';
import type { LoadOptions } from '../../../core/draft-file/load.ts';
import { isDraftFileName } from '../../../core/draft-file/name.ts';
import { draftFromBody, type ImportedRequest } from '../../../core/import/request.ts';
import { parseJson } from '../../../core/json/parse.ts';
import { positionFinder } from '../../../core/json/tree.ts';
import { isObject } from '../../../core/json/value.ts';
import type { CallOptions } from '../../../core/rules/request-context.ts';
import { looksLikeSnapshot, readSnapshotFile } from '../../../core/snapshot/snapshot.ts';
import { UsageError } from '../../usage-error.ts';
import { filesBeside } from '../case-files.ts';
import { fileProblem, readBytes, readInput } from '../input.ts';
import { type Selection, selectedDraft } from './selection.ts';

/** `notes` say how what is sent differs from the file, and `readAttachment` gives an attachment as base64. */
export type RunSource = {
  draft: Draft;
  notes: string[];
  readAttachment: (hash: string) => Promise<string | undefined>;
};

async function readDraft(file: string, hasTable: boolean, where: CallOptions): Promise<ImportedRequest> {
  const text = await readInput(file);
  if (looksLikeSnapshot(text)) {
    const reading = readSnapshotFile(text);
    if ('error' in reading) throw new UsageError(`${file}: ${reading.error}`);
    const { draft, files, omitted } = reading.snapshot;
    if (omitted.includes('prompts'))
      throw new UsageError(`${file}: its prompts were left out, so there is nothing to run.`);
    if (omitted.includes('cases') && !hasTable)
      throw new UsageError(
        `${file}: its case table was left out. Give one with --cases, or ask for a snapshot that has it.`,
      );
    // A table brings files of its own, which may be all that is missing.
    const lacksFiles = omitted.includes('attachments');
    if (lacksFiles && !hasTable)
      throw new UsageError(
        `${file}: its attachments were left out, so the model would not see them. Ask for a snapshot that has them.`,
      );
    return {
      notes: lacksFiles ? ['The snapshot’s attachments were left out, and are not sent.'] : [],
      files,
      draft,
    };
  }
  const { root, error } = parseJson(text);
  if (error)
    throw new UsageError(
      `${file}:${positionFinder(text)(error.start).line}: ${error.message} run takes a request body in JSON, or a snapshot.`,
    );
  if (!isObject(root?.value) || root.value.messages === undefined)
    throw new UsageError(`${file} is neither a request body nor a snapshot.`);
  return draftFromBody(root.value, where);
}

type Flags = Selection & Pick<LoadOptions, 'readTable'> & { python?: string };

const base64At = (path = ''): Promise<string | undefined> => readFile(path, 'base64').catch(() => undefined);

async function fromJson(file: string, hasTable: boolean, where: CallOptions): Promise<RunSource> {
  const { draft, files, notes } = await readDraft(file, hasTable, where);
  return { draft, notes, readAttachment: async (hash) => files[hash] };
}

async function fromDraftFile(file: string, skipsTable: boolean, { python, readTable }: Flags): Promise<RunSource> {
  const { wholeDraftFile } = await import('../draft-file.ts');
  const { draft, notes, attachments } = await wholeDraftFile(file, { python, skipsTable, readTable });
  const [unread] = schemasOfDraft(draft).flatMap(({ id }) => unreadOf(draft, id));
  if (unread !== undefined) throw fileProblem(file, `A schema was only partly read, so it is not run. ${unread}`);
  return { draft, notes, readAttachment: (hash) => base64At(attachments.get(hash)) };
}

async function readTableFile(file: string, draft: Draft, onSkipped: OnSkipped): Promise<Table> {
  if (!isWorkbookName(file)) return readTable(await readInput(file, ENCODING_ADVICE), draft, onSkipped);
  const { readWorkbook } = await import('../../../core/cases/workbook.ts');
  return readTable(await readWorkbook(await readBytes(file)), draft, onSkipped);
}

/** What `formwork run` is to run. A table on the command line replaces the file's own. */
export async function readRunSource(file: string, table: string | undefined, flags: Flags): Promise<RunSource> {
  const whole = await (isDraftFileName(file) ? fromDraftFile : fromJson)(file, table !== undefined, flags);
  const source = { ...whole, draft: selectedDraft(whole.draft, flags) };
  if (table === undefined) return source;
  const { draft, notes, readAttachment } = source;
  try {
    const cases = {
      ...(await (flags.readTable ?? readTableFile)(table, whole.draft, (note) => notes.push(`${table}: ${note}`))),
      files: [],
      selected: 0,
    };
    const attached = await filesBeside(table, cases);
    const paths = new Map(attached.map(({ hash, path }) => [hash, path]));
    return {
      draft: { ...draft, cases: { ...cases, files: attached } },
      notes,
      readAttachment: async (hash) => (await readAttachment(hash)) ?? base64At(paths.get(hash)),
    };
  } catch (error) {
    throw error instanceof TableError ? new UsageError(`${table}: ${error.message}`) : error;
  }
}

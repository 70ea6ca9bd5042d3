import type { Tool } from '../draft/draft.ts';
import { deleteRanges } from '../json/edits.ts';
import { parseJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { asObject, asString, type Json } from '../json/value.ts';
import type { CallOptions } from '../rules/request-context.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { excerpt } from './excerpt.ts';
import type { Ambiguous, Choices, Described, Failed, FoundSchema, ImportOptions, Reply } from './found.ts';
import { modernise } from './modernise.ts';
import { noteOn, sendingNotes, withLf } from './notes.ts';
import { recognise } from './recognise.ts';
import { draftFromBody, type ImportedRequest, toolFrom } from './request.ts';
import { type Files, readerOf } from './together.ts';

/** `choice` is an index into the `names` of an earlier answer; `fallback` serves a request that names no model. */
export type ReadOptions = ImportOptions & {
  choice?: number;
  fallback?: CallOptions /** The files that came with the text, for its imports. */;
  files?: Files;
};

/** Plain data, which can leave a worker. Of several schemas, `schema` is the text of the chosen one. */
export type Imported =
  | (Described & {
      kind: 'schemas';
      names: string[];
      choice: number /** A name for the draft, if the schema has one of its own. */;
      title?: string;
      schema: string;
      unread: string[];
      choices: Choices;
    })
  | (Described & { kind: 'tools'; tools: Tool[] })
  | (Described & { kind: 'request' } & ImportedRequest)
  | (Described & { kind: 'snapshot'; snapshot: Snapshot })
  | Ambiguous
  | Reply
  | Failed;

/** JSON that was laid out over lines keeps its layout; anything else is pretty-printed. */
function textOf(schema: Json, { node }: FoundSchema, text: string): string {
  const own = node ? withLf(excerpt(text, node).text) : '';
  const { extras, duplicates } = parseJson(own);
  if (!own.includes('\n') || duplicates.length > 0) return `${pretty(schema)}\n`;
  return `${deleteRanges(own, extras)}\n`;
}

const MAX_TITLE = 80;

/** The schema's title, or else its name in the source, or else its file's. `Invoice` comes of `InvoiceSchema` too. */
function titleOf(schema: Json, name: string, fileName = ''): string | undefined {
  const stem = fileName.replace(/^.*[\\/]|\.\w+$/g, '');
  const names = [name, stem].map((each) =>
    each.replace(/ \(line .*/, '').replace(/(?:^|[._-]|(?<=[a-z\d])(?=S))(?:json_?)?schemas?(?: \d+)?$/i, ''),
  );
  return [asString(asObject(schema).title), ...names].map((each) => each?.trim().slice(0, MAX_TITLE)).find(Boolean);
}

/** Recognises the form of a text and gives what it holds, with a note on all that was changed or not taken. */
export async function readImport(
  text: string,
  { choice: asked, fallback, files: others, ...options }: ReadOptions = {},
): Promise<Imported> {
  const found = await recognise(text, others ? { ...options, readFile: readerOf(others) } : options);
  if (found.kind === 'schemas') {
    const { schemas, split: _, likeliest, ...rest } = found;
    const choice = asked ?? likeliest?.() ?? 0;
    const chosen = schemas[choice] ?? (schemas[0] as FoundSchema);
    const { schema, notes, unread = [] } = chosen.read();
    const names = schemas.map(({ name }) => name);
    const title = titleOf(schema, found.choices === 'readings' ? '' : chosen.name, options.fileName);
    const all = [...found.notes, ...sendingNotes([chosen]), ...notes];
    return { ...rest, names, choice, title, schema: textOf(schema, chosen, text), unread, notes: all };
  }
  if (found.kind === 'tools') {
    const all = found.tools.map(({ tool }) => toolFrom(tool));
    const byName = new Map(all.map((tool) => [tool.name, tool]));
    const repeated = all.filter((tool) => byName.get(tool.name) !== tool).map(({ name }) => name);
    const notes = [...found.notes, ...noteOn('For tools with the same name, the last one is used', repeated)];
    return { ...found, tools: [...byName.values()], notes };
  }
  if (found.kind !== 'request') return found;
  const modern = modernise(found.body);
  const { draft, files, notes } = await draftFromBody(modern.body, found.where, fallback);
  if (options.fileName) draft.title = options.fileName.replace(/^.*[\\/]|\.\w+$/g, '') || draft.title;
  const { form, other } = found;
  return { kind: 'request', form, other, draft, files, notes: [...found.notes, ...modern.notes, ...notes] };
}

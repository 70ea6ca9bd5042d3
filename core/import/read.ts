import type { Tool } from '../draft/draft.ts';
import { deleteRanges } from '../json/edits.ts';
import { parseJson } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import type { Json } from '../json/value.ts';
import type { CallOptions } from '../rules/request-context.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { excerpt } from './excerpt.ts';
import type { Ambiguous, Choices, Described, Failed, FoundSchema, ImportOptions, Reply } from './found.ts';
import { modernise } from './modernise.ts';
import { noteOn, withLf } from './notes.ts';
import { recognise } from './recognise.ts';
import { draftFromBody, type ImportedRequest, toolFrom } from './request.ts';

/** `choice` is an index into the `names` of an earlier answer; `fallback` serves a request that names no model. */
export type ReadOptions = ImportOptions & { choice?: number; fallback?: CallOptions };

/** Plain data, which can leave a worker. Of several schemas, `schema` is the text of the chosen one. */
export type Imported =
  | (Described & { kind: 'schemas'; names: string[]; schema: string; unread: string[]; choices: Choices })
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

/** Recognises the form of a text and gives what it holds, with a note on all that was changed or not taken. */
export async function readImport(
  text: string,
  { choice = 0, fallback, ...options }: ReadOptions = {},
): Promise<Imported> {
  const found = await recognise(text, options);
  if (found.kind === 'schemas') {
    const { schemas, split: _, ...rest } = found;
    const chosen = schemas[choice] ?? (schemas[0] as FoundSchema);
    const { schema, notes, unread = [] } = chosen.read();
    const names = schemas.map(({ name }) => name);
    return { ...rest, names, schema: textOf(schema, chosen, text), unread, notes: [...found.notes, ...notes] };
  }
  if (found.kind === 'tools') {
    const all = found.tools.map(({ tool }) => toolFrom(tool));
    const byName = new Map(all.map((tool) => [tool.name, tool]));
    const repeated = all.filter((tool) => byName.get(tool.name) !== tool).map(({ name }) => name);
    const notes = [...found.notes, ...noteOn('Of tools that share a name, the last counts', repeated)];
    return { ...found, tools: [...byName.values()], notes };
  }
  if (found.kind !== 'request') return found;
  const modern = modernise(found.body);
  const { draft, files, notes } = await draftFromBody(modern.body, found.where, fallback);
  if (options.fileName) draft.title = options.fileName.replace(/^.*[\\/]|\.\w+$/g, '') || draft.title;
  const { form, other } = found;
  return { kind: 'request', form, other, draft, files, notes: [...found.notes, ...modern.notes, ...notes] };
}

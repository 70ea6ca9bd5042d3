import { PDF_TYPE } from '../api/files.ts';
import type { Cases, Draft, FileRef } from '../draft/draft.ts';
import {
  columnIndex,
  FILE_COLUMN,
  fileNamed,
  fileNameIn,
  placeholdersIn,
  withSelectedRow,
} from '../draft/placeholders.ts';
import { asObject, asString, type Json } from '../json/value.ts';
import type { Attachment } from './attachments.ts';
import { namer, snakeCase } from './names.ts';

/** A placeholder. In the body it stands as `marker`, one character that the draft does not hold. */
export type TextInput = { name: string; placeholder: string; marker: string; value: string };
/** In the body it stands as `slot`. An image's media type is a parameter too. */
export type FileInput = { name: string; typeName?: string; slot: string; file: Attachment };
/** The parameters of the exported function, named in snake case. */
export type Inputs = { files: FileInput[]; texts: TextInput[] };

/** Python's and JavaScript's keywords, and what the exported function itself refers to. */
const TAKEN =
  `and arguments as ask assert async await base64 block break call calls case catch class client const continue debugger
  def default del delete do elif else enum eval except export extends extract false finally for from function extra_parameters global if
  implements import in instanceof interface is json lambda let message new nonlocal not null or package pass private protected public raise
  read_base64 read_file_sync read_tool_input restore return static stream super switch texts this throw true try typeof undefined validate
  var void while with written yield zod_output_format`.split(/\s+/);

function parameterNamer(): (wanted: string) => string {
  const unique = namer();
  return (wanted) => {
    // Without underscores before digits, names that differ here also differ in camel case.
    const name = snakeCase(wanted).replace(/_(?=[^a-z])/g, '');
    if (!/^\p{XID_Start}/u.test(name)) return unique(`value${name}`);
    return unique(TAKEN.includes(name) ? `${name}_text` : name);
  };
}

const PRIVATE_USE_START = 0xf0000;

function markerSource(draft: Draft): () => string {
  const used = new Set(JSON.stringify(draft).match(/\p{Co}/gu));
  let next = PRIVATE_USE_START;
  return () => {
    while (used.has(String.fromCodePoint(next))) next++;
    return String.fromCodePoint(next++);
  };
}

/** With no table, a placeholder is sent as is. */
function tableOf(draft: Draft, placeholders: string[]): Cases {
  if (draft.cases) return draft.cases;
  const columns = placeholders.filter((name) => columnIndex({ columns: [name] }, FILE_COLUMN) < 0);
  return { columns, rows: [columns.map((name) => `{{${name}}}`)], files: [], selected: 0 };
}

/** The draft with a marker for each placeholder, except those in `fixed`, which keep the selected case's value. */
export function markPlaceholders(whole: Draft, fixed: string[]): { draft: Draft; texts: Omit<TextInput, 'name'>[] } {
  const draft = withSelectedRow(whole);
  const placeholders = placeholdersIn({ ...draft, tools: [] });
  if (placeholders.length === 0) return { draft, texts: [] };
  const cases = tableOf(draft, placeholders);
  const row = [...(cases.rows[0] ?? [])];
  const newMarker = markerSource(draft);
  let { files } = cases;
  const columns = new Set(placeholders.map((name) => columnIndex(cases, name)));
  const texts = [...columns]
    .sort((a, b) => a - b)
    .flatMap((column) => {
      const placeholder = cases.columns[column];
      if (placeholder === undefined || fixed.includes(placeholder)) return [];
      const text = { placeholder, marker: newMarker(), value: row[column] ?? '' };
      if (column === columnIndex(cases, FILE_COLUMN)) {
        const file = fileNamed(cases, fileNameIn(cases, row));
        if (!file) return [];
        files = [{ ...file, name: text.marker }];
      }
      row[column] = text.marker;
      return [text];
    });
  return { draft: { ...draft, cases: { ...cases, rows: [row], files } }, texts };
}

export const caseFile = ({ cases }: Draft): FileRef | undefined =>
  cases && fileNamed(cases, fileNameIn(cases, cases.rows[cases.selected] ?? []));

/** Where a case has a file of its own, the prompt's attachments are the same in every call, and are no parameters. */
export function inputsOf(draft: Draft, texts: Omit<TextInput, 'name'>[], attachments: Map<string, Attachment>): Inputs {
  const newName = parameterNamer();
  const ofCase = caseFile(draft);
  const files = [...attachments]
    .filter(([, { hash }]) => !ofCase || hash === ofCase.hash)
    .map(([slot, file]) => {
      const isPdf = file.mediaType === PDF_TYPE;
      const name = newName(isPdf ? 'pdf' : 'image');
      return { name, typeName: isPdf ? undefined : newName(`${name}_type`), slot, file };
    });
  return { files, texts: texts.map((text) => ({ ...text, name: newName(text.placeholder) })) };
}

/** The text of a block that holds nothing but placeholders. The API rejects an empty block, so it is then left out. */
export function textOfPlaceholdersOnly(part: Json, { texts }: Inputs): string | undefined {
  const { type, text } = asObject(part);
  const written = type === 'text' ? asString(text) : undefined;
  const rest = texts.reduce((left, { marker }) => left?.replaceAll(marker, ''), written);
  return written && rest === '' ? written : undefined;
}

/** A text with `write(name)` in place of each marker, or undefined if it has none. */
export function withNames(text: string, { texts }: Inputs, write: (name: string) => string): string | undefined {
  const named = texts.reduce((result, { marker, name }) => result.replaceAll(marker, () => write(name)), text);
  return named === text ? undefined : named;
}

import { readJson } from '../json/parse.ts';
import type { Cases, Draft, FileRef } from './draft.ts';

const PLACEHOLDER = /\{\{\s*([\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,79}?)\s*\}\}/gu;
export const FILE_COLUMN = 'file';

/** `Order ID`, `order_id` and `orderId` name one column. */
export const columnKey = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

export function columnIndex({ columns }: Pick<Cases, 'columns'>, name: string): number {
  const exact = columns.indexOf(name);
  return exact >= 0 ? exact : columns.findIndex((column) => columnKey(column) === columnKey(name));
}

/** Changes each text that the user wrote for the model to read. Some are JSON, and none of the model's own turns is among them. */
function mapPrompts(draft: Draft, change: (text: string, isJson: boolean) => string): Draft {
  const messages = draft.messages.map((message) =>
    message.literal
      ? message
      : {
          ...message,
          text: change(message.text, false),
          blocks: message.blocks && !message.context ? change(message.blocks, true) : message.blocks,
        },
  );
  return { ...draft, system: change(draft.system, false), messages, extra: change(draft.extra, true) };
}

export function placeholdersIn(draft: Draft): string[] {
  const names = new Set<string>();
  const collect = (text: string): string => {
    for (const [, name = ''] of text.matchAll(PLACEHOLDER)) names.add(name);
    return text;
  };
  mapPrompts(draft, collect);
  for (const { result = '' } of draft.tools) collect(result);
  for (const { system = '', prompt = '' } of draft.variants ?? []) collect(`${system}\n${prompt}`);
  return [...names];
}

export const fileNameIn = (cases: Cases, row: string[]): string => row[columnIndex(cases, FILE_COLUMN)]?.trim() ?? '';

type FileIndex = { size: number; exact: Map<string, FileRef>; folded: Map<string, FileRef> };

/** A table may name a file in each of many thousand rows. */
const fileIndexes = new WeakMap<FileRef[], FileIndex>();

function indexOf(files: FileRef[]): FileIndex {
  const known = fileIndexes.get(files);
  if (known?.size === files.length) return known;
  // Reversed, so that the first file of a name is the one kept.
  const reversed = files.toReversed();
  const index = {
    size: files.length,
    exact: new Map(reversed.map((file) => [file.name, file])),
    folded: new Map(reversed.map((file) => [file.name.toLowerCase(), file])),
  };
  fileIndexes.set(files, index);
  return index;
}

export function fileNamed({ files }: Cases, name: string): FileRef | undefined {
  const { exact, folded } = indexOf(files);
  return exact.get(name) ?? folded.get(name.toLowerCase());
}

/** Why a draft cannot be run on its table, if it cannot. */
export function tableProblem(draft: Draft): string | undefined {
  const { cases } = draft;
  if (!cases) return undefined;
  const missing = placeholdersIn(draft).find((name) => columnIndex(cases, name) < 0);
  if (missing)
    return `The placeholder \`{{${missing}}}\` has no column. The table has ${cases.columns.map((name) => `\`${name}\``).join(', ') || 'none'}.`;
  if (cases.rows.length === 0) return 'The case table has no rows.';
  const absent = cases.rows.map((row) => fileNameIn(cases, row)).find((name) => name && !fileNamed(cases, name));
  return absent && `The table names the file \`${absent}\`, which is not attached.`;
}

/** The draft with only one row of its table. That is all a single run needs, and all that it keeps. */
export function withRow({ variants: _, repeats: __, ...draft }: Draft, index: number): Draft {
  const { cases } = draft;
  if (!cases) return draft;
  const rows = cases.rows.slice(index, index + 1);
  return {
    ...draft,
    cases: {
      columns: cases.columns,
      rows,
      files: rows.flatMap((row) => fileNamed(cases, fileNameIn(cases, row)) ?? []),
      selected: 0,
    },
  };
}

export function withSelectedRow(draft: Draft): Draft {
  if (!draft.variants && (draft.cases?.rows.length ?? 0) <= 1) return draft;
  return withRow(draft, draft.cases?.selected ?? 0);
}

function fillText(text: string, cases: Cases, isInJsonString: boolean): string {
  return text.replace(PLACEHOLDER, (whole, name: string) => {
    const index = columnIndex(cases, name);
    const value = index < 0 ? whole : (cases.rows[cases.selected]?.[index] ?? '');
    return isInJsonString ? JSON.stringify(value).slice(1, -1) : value;
  });
}

/** A tool's canned result for the selected row. In one that is JSON, a value between quotation marks is escaped. */
export function cannedResult({ tools, cases }: Draft, toolName: string): string | undefined {
  const text = tools.find(({ name }) => name === toolName)?.result;
  if (text === undefined || !cases) return text;
  if (readJson(text.replace(PLACEHOLDER, '1')) === undefined) return fillText(text, cases, false);
  return text.replace(/"(?:[^"\\]|\\.)*"|[^"]+/g, (part) => fillText(part, cases, part.startsWith('"')));
}

/** The prompts as the model reads them. A value is put in once, so braces within it stay text. */
export function fillPlaceholders(given: Draft): Draft {
  const { cases, ...draft } = given;
  const row = cases?.rows[cases.selected];
  if (!cases || !row) return given;
  const result = mapPrompts(draft, (text, isJson) => fillText(text, cases, isJson));
  const file = fileNamed(cases, fileNameIn(cases, row));
  const first = result.messages.find(({ role }) => role === 'user');
  if (file && first) result.messages[result.messages.indexOf(first)] = { ...first, files: [...first.files, file] };
  return result;
}

import { type Table, TableError } from '../cases/grid.ts';
import { isPathHeader } from '../cases/headers.ts';
import { memberColumn } from '../cases/json-lines.ts';
import { readTable, tableLayout } from '../cases/table.ts';
import type { Draft } from '../draft/draft.ts';
import { withLf } from '../import/notes.ts';
import { parseJson, readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import type { JsonNode } from '../json/tree.ts';
import { isObject } from '../json/value.ts';
import { withLineEndsOf } from './line-ends.ts';
import { pairItems } from './pairing.ts';
import { extensionOf } from './paths.ts';

/** For each column and row of `after`, the index of the one in `before` that it was, or -1. */
type Change = { before: Table; after: Table; columns: number[]; rows: number[] };

const isFilled = (row: string[]): boolean => row.some((cell) => cell.trim() !== '');

function changeOf(before: Table, after: Table): Change {
  const columns = pairItems(before.columns, after.columns, (name) => name);
  const shared = columns.flatMap((old, index) => (old < 0 ? [] : [{ old, index }]));
  const rows = pairItems(
    before.rows.map((row) => shared.map(({ old }) => row[old])),
    after.rows.map((row) => shared.map(({ index }) => row[index])),
    (row) => JSON.stringify(row),
    (row) => row[0],
  );
  return { before, after, columns, rows };
}

/** The rows of a text as they were typed, quotation marks included. */
function rawRows(text: string, separator: string): string[][] {
  const rows: string[][] = [[]];
  const isEnd = (at: number): boolean => at >= text.length || text[at] === separator || text[at] === '\n';
  for (let start = 0; start <= text.length; ) {
    let end = start;
    if (text[start] === '"') {
      let close = text.indexOf('"', start + 1);
      while (close > 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      if (close > 0 && (separator !== '\t' || isEnd(close + 1))) end = close;
    }
    while (!isEnd(end)) end++;
    rows.at(-1)?.push(text.slice(start, end));
    if (text[end] === '\n') rows.push([]);
    start = end + 1;
  }
  return rows;
}

function editSeparated(
  text: string,
  separator: string,
  header: number,
  { before, after, columns, rows }: Change,
): string {
  const all = rawRows(text, separator);
  const isBlank = (cell = ''): boolean => /^(?:"\s*")?\s*$/.test(cell);
  const names = all[header] ?? [];
  const places = all
    .flatMap((row, index) => (index > header && !row.every(isBlank) ? index : []))
    .slice(0, before.rows.length);
  const kept = names.flatMap((name, at) =>
    !isBlank(name) || places.some((row) => !isBlank(all[row]?.[at])) ? at : [],
  );
  const isSpaced = names.length > 1 && names.slice(1).every((name) => /^"? /.test(name));
  const quotesAll = [names, all[places[0] ?? 0] ?? []].flat().every((cell) => cell.startsWith('"'));
  const keepsColumns = before.columns.every((_, index) => columns[index] === index);
  // Columns without a name or a value stay where they are, unless others move.
  const positions = columns.map((_, index) =>
    keepsColumns ? (kept[index] ?? names.length + index - kept.length) : index,
  );

  function line(values: string[], oldValues: string[] = [], raw: string[] = []): string {
    const cells = keepsColumns ? [...raw] : [];
    for (const [index, value] of values.entries()) {
      const [old = -1, position = 0] = [columns[index], positions[index]];
      const typed = raw[kept[old] ?? -1];
      const spaced = isSpaced && position > 0 ? ` ${value}` : value;
      const isQuoted =
        quotesAll ||
        typed?.startsWith('"') ||
        spaced.includes(separator) ||
        (separator === '\t' ? /^"|\n/ : /["\n]/).test(spaced);
      if (value !== oldValues[old]) cells[position] = isQuoted ? `"${spaced.replaceAll('"', '""')}"` : spaced;
      else if (!keepsColumns) cells[position] = typed ?? '';
    }
    return cells.join(separator);
  }
  const asTyped = (from: number, to?: number): string[] => all.slice(from, to).map((row) => row.join(separator));
  return [
    ...asTyped(0, header),
    line(after.columns, before.columns, names),
    ...after.rows.flatMap((row, index) => {
      const old = rows[index] ?? -1;
      const place = places[old];
      if (place === undefined) return line(row);
      return [...asTyped((places[old - 1] ?? header) + 1, place), line(row, before.rows[old], all[place])];
    }),
    ...asTyped((places.at(-1) ?? header) + 1),
  ].join('\n');
}

const columnAsCsv = (text: string): string =>
  rawRows(text, '\t')
    .map(([cell = '']) => (/^"|,/.test(cell) && !/^".*"$/s.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
    .join('\n');

function cellsIn(name: string, node: JsonNode): [string, JsonNode][] {
  if (!isPathHeader(name) || !isObject(node.value) || !node.children?.length) return [[name, node]];
  return node.children.flatMap((child) => cellsIn(memberColumn(name, child.key ?? ''), child));
}

function editJson(text: string, { before, after, columns, rows }: Change): string {
  const list = parseJson(text).root;
  const isList = Array.isArray(list?.value);
  const ranges = isList
    ? (list?.children ?? [])
    : Array.from(text.matchAll(/(?<=^|\n)[ \t]*\{[^\n]*/g), ({ index, 0: line }) => ({
        start: index,
        end: index + line.length,
      }));
  const records = ranges.map(({ start, end }) => {
    const source = text.slice(start, end);
    const members = parseJson(source).root?.children ?? [];
    return { source, members, cells: new Map(members.flatMap((member) => cellsIn(member.key ?? '', member))) };
  });
  const names = [...new Set(records.flatMap(({ cells }) => [...cells.keys()]))];
  const keepsColumns = before.columns.every((name, index) => after.columns[columns.indexOf(index)] === name);
  const space = /^\s*\{\s*"[^"]*":"/.test(records[0]?.source ?? '') ? '' : ' ';
  const typedNames = after.columns.map((name, index) =>
    name === before.columns[columns[index] ?? -1] ? (names[columns[index] ?? -1] ?? name) : name,
  );

  function record(values: string[], old: number, isFirst: boolean): string {
    const { source = '{}', members = [], cells = undefined } = (keepsColumns && records[old]) || {};
    const edits: { start: number; end: number; text: string }[] = [];
    const added: string[] = [];
    for (const [index, value] of values.entries()) {
      const [name = '', column = -1] = [typedNames[index], columns[index]];
      const node = cells?.get(name);
      const model = records[old]?.cells.get(names[column] ?? '') ?? records[0]?.cells.get(names[column] ?? '');
      const json = model && typeof model.value !== 'string' ? readJson(value) : undefined;
      const keepsType = json !== undefined && typeof json !== 'string' && !isObject(json) && stringify(json) === value;
      const written = keepsType && (json !== null || isPathHeader(name)) ? value : JSON.stringify(value);
      if (node && value !== before.rows[old]?.[column]) edits.push({ start: node.start, end: node.end, text: written });
      else if (!node && (value !== '' || !cells || (isFirst && column < 0)))
        added.push(`${JSON.stringify(name)}:${space}${written}`);
    }
    const end = members.at(-1)?.end ?? source.indexOf('{') + 1;
    edits.push({ start: end, end, text: [...(members.length > 0 ? [''] : []), ...added].join(`,${space}`) });
    return edits
      .sort((a, b) => b.start - a.start)
      .reduce((edited, edit) => edited.slice(0, edit.start) + edit.text + edited.slice(edit.end), source);
  }
  const opening = text.slice(0, ranges[0]?.start);
  const usualGap = isList ? `,${/\s*$/.exec(opening)?.[0]}` : '\n';
  const parts = after.rows.map((row, index) => {
    const old = rows[index] ?? -1;
    const gap = index === 0 ? opening : old > 0 ? text.slice(ranges[old - 1]?.end, ranges[old]?.start) : usualGap;
    return gap + record(row, old, index === 0);
  });
  return parts.join('') + text.slice(ranges.at(-1)?.end);
}

/** The table that a text gives, if it gives one. */
export function tableIn(text: string, draft: Draft): Table | undefined {
  try {
    return /\p{Surrogate}/u.test(text) ? undefined : readTable(text, draft);
  } catch (error) {
    if (error instanceof TableError) return undefined;
    throw error;
  }
}

/** What a spreadsheet would run. A signed number or a phone number is harmless. */
const isFormula = (cell: string): boolean => /^\s*(?:=|[+@-].*[(|!])/s.test(cell) && /[a-z]/i.test(cell);

/**
 * A table's file changed to hold `table`, in its own form, with the other rows as they were typed. Empty rows are left
 * out. Undefined if that form cannot hold the table. `old` is the draft that the text was read with.
 */
export function editTable(path: string, original: string, old: Draft, table: Table, draft: Draft): string | undefined {
  const text = withLf(original);
  const before = readTable(text, old);
  const rows = table.rows.map((row) => table.columns.map((_, index) => withLf(row[index] ?? ''))).filter(isFilled);
  const change = changeOf(before, { columns: table.columns, rows });
  const layout = tableLayout(text, old);
  const known = new Set(before.rows.flat());
  if (layout && rows.flat().some((cell) => !known.has(cell) && isFormula(cell))) return undefined;
  // One column shows no separator, and is read as tab-separated.
  const takesCommas = layout?.separator === '\t' && !text.includes('\t') && extensionOf(path) === '.csv';
  const edited = !layout
    ? editJson(text, change)
    : takesCommas
      ? editSeparated(columnAsCsv(text), ',', layout.header, change)
      : layout.hint + editSeparated(text.slice(layout.hint.length), layout.separator, layout.header, change);
  // JSON has no order of columns.
  const contents = (all: string[][] = []): string => JSON.stringify(all.map((row) => (layout ? row : row.toSorted())));
  return contents(tableIn(edited, draft)?.rows) === contents(rows) && rows.length > 0
    ? withLineEndsOf(original, edited)
    : undefined;
}

import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { type Path, toPointer } from '../json/pointer.ts';
import { type Json, numberFrom } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { dateReadings } from '../spellings/dates.ts';
import { numberReadings } from '../spellings/numbers.ts';
import type { Reading } from '../spellings/reading.ts';
import { dateTimeReadings, timeReadings } from '../spellings/times.ts';
import { truthReadings } from '../spellings/truth.ts';
import { answerTool, isToolChoiceHeader, type Target, targetOf, toolNamed, toolSchema } from './columns.ts';
import { expectedColumnTest, placeOf } from './headers.ts';

/** `accepted` holds each value that the cell can mean under the schema's types. */
export type Expectation = {
  column: string;
  /** The tool whose input the path leads into, if the header names one. */
  tool?: string;
  pointer: string;
  path: Path;
  cell: string;
  accepted: Json[];
};

/** What is expected of one case. */
export type Labels = {
  values: Expectation[];
  /** The tools to call, in order. */
  choice?: { column: string; tools: string[] };
  /** One of its cells cannot be read. */
  isIncomplete: boolean;
};

export const NO_TOOL = 'none';

const meaning = (reading?: Reading): string | undefined => reading?.value.replace(/\.0+$/, '');

const CALENDAR_FORMATS = new Map([
  ['date', { readings: dateReadings, name: 'a date' }],
  ['date-time', { readings: dateTimeReadings, name: 'a date with a time, such as 2027-03-12 14:30' }],
  ['time', { readings: timeReadings, name: 'a time, such as 14:30' }],
]);

/** A column that shows its convention in one cell keeps to it in all, which settles cells such as `1,234`. */
function columnReader(
  cells: () => string[],
  readings: (cell: string) => Reading[],
  usual: () => string | undefined = () => undefined,
): (cell: string) => Reading[] {
  let styles: Set<string | undefined> | undefined;
  return (cell) => {
    const all = readings(cell);
    if (all.length < 2) return all;
    if (!styles) {
      const plain = [...new Set(cells())].filter((each) => !each.startsWith('"'));
      styles = new Set(
        plain.flatMap((each) => {
          const [only, another] = readings(each);
          return only?.style && !another ? [only.style] : [];
        }),
      );
      if (styles.size !== 1) styles = new Set([usual()]);
    }
    const fitting = all.filter(({ style }) => styles?.has(style));
    return fitting.length === 1 ? fitting : all;
  };
}

/** Gives the values that a cell can mean, or why it cannot be read. `hasCommas`: the table has a decimal comma. */
function cellReader(
  { described }: Target,
  cells: () => string[],
  hasCommas: () => boolean,
): (cell: string) => Json[] | string {
  const { types } = described;
  const may = (...names: string[]): boolean => types.length === 0 || names.some((name) => types.includes(name));
  const calendar = CALENDAR_FORMATS.get(described.text('format') ?? '');
  const readNumber = columnReader(
    cells,
    (cell) => numberReadings(cell).filter(({ value }) => may('number') || Number.isInteger(Number(value))),
    // JSON's own way of writing a number wins where nothing speaks against it, but nobody writes the integer 1 as `1.000`.
    () => (hasCommas() || !may('number') || cells().some((cell) => cell.includes(',')) ? undefined : 'decimal point'),
  );
  const readDate = calendar && columnReader(cells, calendar.readings);
  return (cell) => {
    const json = cell.startsWith('"') || (may('array', 'object') && /^[[{]/.test(cell)) ? readJson(cell) : undefined;
    // Quotation marks may set a text apart from a number or null, or be a part of it.
    if (json !== undefined) return typeof json === 'string' ? [json, cell] : [json];
    const isNull = cell.toLowerCase() === 'null';
    if (isNull && types.includes('null')) return [null];
    const numbers = may('number', 'integer') ? readNumber(cell) : [];
    const dates = readDate?.(cell) ?? [];
    const [first, second] = dates.length > 1 ? dates : numbers;
    if (second) return `could be ${meaning(first)} or ${meaning(second)}. Write it in a way that leaves no doubt`;
    const accepted: Json[] = [
      ...(calendar ? dates.map(({ value }) => value) : may('string') ? [cell] : []),
      ...numbers.map(({ value }) => numberFrom(value)),
      ...(may('boolean') ? truthReadings(cell).map(({ value }) => value === 'true') : []),
      ...(isNull ? [null] : []),
    ];
    return accepted.length > 0
      ? accepted
      : `is not ${calendar?.name ?? `of type ${types.join(' or ')}`}. Empty the cell to leave it unchecked`;
  };
}

/** The tools that a cell names, or why it cannot be read. */
function readTools(cell: string, draft: Draft): string[] | string {
  if (cell.toLowerCase() === NO_TOOL && !toolNamed(draft, cell)) return [];
  const written = cell.split(/-?>|→/).map((name) => name.trim());
  const tools = written.flatMap((name) => toolNamed(draft, name) ?? []);
  return tools.length === written.length
    ? tools
    : `is not a tool’s name, \`${NO_TOOL}\`, or names with \`>\` between them`;
}

type ValueColumn = {
  column: string;
  index: number;
  target: Target;
  pointer: string;
  read: ReturnType<typeof cellReader>;
};

/** A table's expected values. Each row is read when it is first asked for, so that a long table can be read in slices. */
export class ExpectedValues {
  readonly columns: ValueColumn[] = [];
  /** Why some columns cannot be read. They are not checked. */
  readonly headerProblems: string[] = [];
  private readonly cellProblems = new Map<number, string>();
  private readonly choices: { column: string; index: number }[] = [];
  private readonly rows: string[][];
  private readonly labels: (Labels | undefined)[] = [];
  private readonly inOtherTools = new Map<string, boolean>();

  /** `later` is the draft as it is now, whose schemas may have gained fields. */
  constructor(
    private readonly draft: Draft,
    later = draft,
  ) {
    const { columns = [], rows = [] } = draft.cases ?? {};
    this.rows = rows;
    const isExpected = expectedColumnTest(draft);
    const expected = [...columns.entries()].filter(([, column]) => isExpected(column));
    const hasCommas = (): boolean =>
      rows.some((row) => expected.some(([index]) => /^-?[\d.]+,\d{1,2}$/.test(row[index] ?? '')));
    for (const [index, column] of expected) {
      if (isToolChoiceHeader(column, draft)) {
        this.choices.push({ column, index });
        continue;
      }
      const own = targetOf(column, draft);
      const target = 'path' in own ? own : targetOf(column, later);
      if ('problem' in target) {
        this.headerProblems.push(target.problem);
        continue;
      }
      const cells = (): string[] => rows.map((row) => row[index]?.trim() ?? '');
      const read = cellReader(target, cells, hasCommas);
      this.columns.push({ column, index, target, pointer: toPointer(target.path), read });
    }
  }

  /** Those of the headers, and the first that was found in each column. */
  get problems(): string[] {
    return [...this.headerProblems, ...this.cellProblems.values()];
  }

  of(row: number): Labels {
    // Those of a batch job's table would fill the memory.
    if (this.rows.length > LIMITS.cases) return this.read(row);
    this.labels[row] ??= this.read(row);
    return this.labels[row];
  }

  private read(row: number): Labels {
    const labels: Labels = { values: [], isIncomplete: false };
    const readCell = <T>(column: string, index: number, read: (cell: string) => T[] | string): T[] | undefined => {
      const cell = this.rows[row]?.[index]?.trim();
      const reading = cell ? read(cell) : undefined;
      if (typeof reading !== 'string') return reading;
      labels.isIncomplete = true;
      if (!this.cellProblems.has(index))
        this.cellProblems.set(index, `In case ${row + 1}, \`${cell}\` under \`${column}\` ${reading}.`);
      return undefined;
    };
    for (const { column, index } of this.choices) {
      const tools = readCell(column, index, (cell) => readTools(cell, this.draft));
      if (tools) labels.choice = { column, tools };
    }
    for (const { column, index, target, pointer, read } of this.columns) {
      const accepted = readCell(column, index, read);
      const cell = this.rows[row]?.[index]?.trim() ?? '';
      const tool = target.tool ?? this.otherTool(column, labels.choice?.tools);
      if (accepted) labels.values.push({ column, tool, pointer, path: target.path, cell, accepted });
    }
    return labels;
  }

  /** A header without a tool means the first tool's argument, unless the case expects other tools, which have it too. */
  private otherTool(column: string, expected: string[] | undefined): string | undefined {
    const usual = answerTool(this.draft);
    if (!usual || !expected || expected.includes(usual)) return undefined;
    return expected.find((tool) => {
      const key = `${tool}\n${column}`;
      if (!this.inOtherTools.has(key))
        this.inOtherTools.set(key, 'path' in placeOf(column, toolSchema(this.draft, tool)));
      return this.inOtherTools.get(key);
    });
  }
}

/** For each case, what is expected of its answer, and why some of it cannot be read. */
export function readExpectations(draft: Draft): { byCase: Expectation[][]; problems: string[] } {
  const expected = new ExpectedValues(draft);
  const byCase = (draft.cases?.rows ?? []).map((_, row) => expected.of(row).values);
  return { byCase, problems: expected.problems };
}

/** The first reason why some of the table's expected values cannot be read. */
export function expectationProblem(draft: Draft): string | undefined {
  const expected = new ExpectedValues(draft);
  const count = draft.cases?.rows.length ?? 0;
  for (let row = 0; row < count && expected.problems.length === 0; row++) expected.of(row);
  return expected.problems[0];
}

/** For each case, the tools that it should call, if it says. */
export function expectedTools(draft: Draft): (string[] | undefined)[] {
  const expected = new ExpectedValues(draft);
  return (draft.cases?.rows ?? []).map((_, row) => expected.of(row).choice?.tools);
}

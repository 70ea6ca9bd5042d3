import * as z from 'zod/mini';
import type { Cases, Draft } from '../draft/draft.ts';
import { columnIndex, FILE_COLUMN, fileNamed, fileNameIn } from '../draft/placeholders.ts';
import { Diagnosis } from '../reply/diagnosis.ts';
import { gotNoAnswer, isValidResult, variantLetter } from './batch.ts';
import { attemptsOfRow, type LineAttempt } from './compared-batches.ts';
import { type Attempt, type Comparison, comparePairs } from './comparison.ts';
import type { Line } from './line.ts';
import type { Sample } from './measured.ts';
import { labelColumnTest, matchRows } from './relabel.ts';

/** What a comparison needs of a line that `jsonLine` wrote. The first release wrote no `correct`. */
const ResultLine = z.extend(z.pick(Diagnosis, { kind: true }), {
  input: z.record(z.string(), z.string()),
  file_sha256: z.optional(z.string()),
  variant: z._default(z.string(), 'A'),
  repeat: z._default(z.number(), 1),
  simulated: z.boolean(),
  correct: z.optional(z.boolean()),
  misses: z.optional(z.array(z.unknown())),
  failed_checks: z.optional(z.array(z.unknown())),
  turns: z.optional(z.number()),
  usage: z.optional(
    z.object({ input_tokens: z.number(), output_tokens: z.number(), unbilled: z.optional(z.boolean()) }),
  ),
});
export type ResultLine = z.infer<typeof ResultLine>;

const MAX_CELL_LENGTH = 64;

/** A long cell is matched by its length and a 64-bit hash, as a baseline may be too large to hold. A checkout's line endings do not count. */
function cellKey(given: string): string {
  const cell = given.replaceAll('\r\n', '\n');
  if (cell.length <= MAX_CELL_LENGTH) return cell;
  let [first, second] = [0x811c9dc5, 0];
  for (let at = 0; at < cell.length; at++) {
    first = Math.imul(first ^ cell.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ cell.charCodeAt(at), 0x5bd1e995);
  }
  return ['\0', cell.length, first, second].join();
}

const SOME: unknown[] = [true];
const NONE: unknown[] = [];
const presence = (list: unknown[] | undefined): unknown[] | undefined => list && (list.length > 0 ? SOME : NONE);

/** It keeps only what a comparison needs. */
export function readResultLine(text: string): ResultLine | undefined {
  let line: ResultLine;
  try {
    // The strings that `readJson` gives would keep the whole text in memory.
    line = ResultLine.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
  for (const [name, cell] of Object.entries(line.input)) line.input[name] = cellKey(cell);
  line.misses &&= presence(line.misses);
  line.failed_checks &&= presence(line.failed_checks);
  return line;
}

function verdictOf(line: ResultLine): Attempt['verdict'] {
  if (gotNoAnswer(line)) return 'unanswered';
  if (!(line.correct ?? (isValidResult(line) && !line.misses?.length))) return 'wrong';
  return line.misses || line.failed_checks ? 'correct' : 'unlabelled';
}

/** The lines of each case. Where a table repeats a row, so do its lines of one variant and repeat. */
function groupByCase(lines: ResultLine[]): ResultLine[][] {
  const groups: ResultLine[][] = [];
  const byInput = new Map<string, ResultLine[][]>();
  for (const line of lines) {
    const input = JSON.stringify([line.input, line.file_sha256]);
    const same = byInput.get(input);
    const hasJob = (group: ResultLine[] | undefined): boolean =>
      group?.some(({ variant, repeat }) => variant === line.variant && repeat === line.repeat) === true;
    // Groups fill up in their order, so the first that lacks this job follows the last that has it.
    const open = same?.[same.findLastIndex(hasJob) + 1];
    if (open) {
      open.push(line);
      continue;
    }
    const group = [line];
    groups.push(group);
    if (same) same.push(group);
    else byInput.set(input, [group]);
  }
  return groups;
}

/** A table as it is matched: a document is its hash, where one is given. */
function comparable(cases: Cases, hashes: (string | undefined)[]): Cases {
  const fileColumn = columnIndex(cases, FILE_COLUMN);
  const rows = cases.rows.map((row, index) =>
    row.map((cell, column) => (column === fileColumn && hashes[index]) || cellKey(cell)),
  );
  return { ...cases, rows, files: [] };
}

/** Equal for two rows with the same expected values. */
function labelsKey({ columns, rows }: Cases, isLabel: (name: string) => boolean, row: number): string {
  const labels = columns.flatMap((name, column) => {
    const cell = rows[row]?.[column];
    return cell && isLabel(name) && !name.startsWith('$') ? [JSON.stringify([name, cellKey(cell)])] : [];
  });
  return cellKey(labels.sort().join());
}

/** What is left of a line once it is matched, but for its token counts. `unbilled` is undefined where it has none. */
type MatchedLine = Pick<ResultLine, 'kind' | 'variant' | 'simulated' | 'turns'> &
  Pick<Attempt, 'verdict'> & { unbilled?: boolean };

function matchedLine(line: ResultLine): MatchedLine {
  const { kind, variant, simulated, turns, usage } = line;
  return { kind, variant, simulated, turns, unbilled: usage && usage.unbilled === true, verdict: verdictOf(line) };
}

/** Cases that ended alike share one list, as a baseline is held for the whole run and may have 500,000. */
function sharedGroups(groups: ResultLine[][]): MatchedLine[][] {
  const known = new Map<string, MatchedLine[]>();
  return groups.map((group) => {
    const lines = group.map(matchedLine);
    const key = JSON.stringify(lines);
    if (!known.has(key)) known.set(key, lines);
    return known.get(key) ?? lines;
  });
}

/** An earlier run's results, with the verdicts that it gave, matched by input to the cases of `draft`. */
export class Baseline {
  private readonly groups: MatchedLine[][];
  private readonly labels: string[];
  /** For each group, where its lines start in the two lists of token counts. */
  private readonly firstLines: number[] = [];
  private readonly inputTokens: number[] = [];
  private readonly outputTokens: number[] = [];
  /** For each of the draft's rows, the baseline's. */
  private readonly matches: (number | undefined)[];

  constructor(
    lines: ResultLine[],
    private readonly draft: Draft,
  ) {
    const groups = groupByCase(lines);
    const firsts = groups.flatMap((group) => group.slice(0, 1));
    const columns = [...new Set(firsts.flatMap(({ input }) => Object.keys(input)))];
    const rows = firsts.map(({ input }) => columns.map((name) => input[name] ?? ''));
    const table = { columns, rows, files: [], selected: 0 };
    const hashes = firsts.map((line) => line.file_sha256);
    const { cases } = draft;
    const ownHashes =
      cases && hashes.some(Boolean) ? cases.rows.map((row) => fileNamed(cases, fileNameIn(cases, row))?.hash) : [];
    this.matches = matchRows(
      { ...draft, cases: cases && comparable(cases, ownHashes) },
      { ...draft, cases: columns.length > 0 ? comparable(table, hashes) : undefined },
    );
    const labelColumns = new Set(columns.filter(labelColumnTest(draft)));
    this.labels = rows.map((_, row) => labelsKey(table, (name) => labelColumns.has(name), row));
    this.groups = sharedGroups(groups);
    for (const group of groups) {
      this.firstLines.push(this.inputTokens.length);
      for (const { usage } of group) {
        this.inputTokens.push(usage?.input_tokens ?? 0);
        this.outputTokens.push(usage?.output_tokens ?? 0);
      }
    }
  }

  private linesOf(row: number | undefined, variant: number): MatchedLine[] {
    return (this.groups[row ?? -1] ?? []).filter((line) => line.variant === variantLetter(variant));
  }

  /** Whether it holds an answer of this variant to any of the draft's cases. */
  covers(variant: number): boolean {
    return this.matches.some((row) => this.linesOf(row, variant).some((line) => !gotNoAnswer(line)));
  }

  /** Whether the expected values of one of the draft's rows differ from those that the baseline was scored by. */
  isRelabelled(row: number): boolean {
    const { cases } = this.draft;
    if (!cases) return false;
    return labelsKey(cases, labelColumnTest(this.draft), row) !== (this.labels[this.matches[row] ?? -1] ?? '');
  }

  /** The token counts of its answers to the draft's cases. */
  samples(): Sample[] {
    const letters = Array.from({ length: (this.draft.variants?.length ?? 0) + 1 }, (_, variant) =>
      variantLetter(variant),
    );
    return this.matches.flatMap((match = -1, row) =>
      (this.groups[match] ?? []).flatMap(({ kind, variant: letter, unbilled, turns, simulated }, at) => {
        const variant = letters.indexOf(letter);
        if (unbilled === undefined || variant < 0) return [];
        const line = (this.firstLines[match] ?? 0) + at;
        const [input = 0, output = 0] = [this.inputTokens[line], this.outputTokens[line]];
        return {
          row,
          variant,
          kind,
          turns,
          simulated,
          usage: { input, output, unbilled, cacheRead: 0, cacheWrite: 0 },
        };
      }),
    );
  }

  /** `byRow` has the variant's lines for each of the draft's rows. */
  compare(byRow: Line[][], variant: number): Comparison<LineAttempt> {
    return comparePairs(this.pairs(byRow, variant));
  }

  /** One case at a time, so that no list of all the attempts is held. Being paired, they need no keys. */
  private *pairs(byRow: Line[][], variant: number): Generator<[LineAttempt[], LineAttempt[]]> {
    const earlier = (row = -1): LineAttempt[] =>
      this.linesOf(row, variant).map((line) => ({ key: '', row, verdict: line.verdict, isValid: isValidResult(line) }));
    const isMatched = new Uint8Array(this.groups.length);
    for (const [row, match] of this.matches.entries()) {
      if (match !== undefined) isMatched[match] = 1;
      yield [earlier(match), attemptsOfRow('', row, byRow[row])];
    }
    for (const row of this.groups.keys()) {
      const removed = isMatched[row] ? [] : earlier(row);
      if (removed.length > 0) yield [removed, []];
    }
  }
}

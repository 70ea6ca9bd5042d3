import type { Cases } from '../fixtures/cases.ts';

/** `least` is how many rows must pass; by default, all. */
export type Result = { claim: string; total: number; misses: string[]; least?: number };
export type Section = (cases: Cases) => Promise<Result[]>;

type Verdict = string | false | undefined;

/** Tries a claim on each row. `fault` says what is wrong with one, if anything; a throw is a miss too. */
export async function tally<Row extends { id: string }>(
  claim: string,
  rows: Row[],
  fault: (row: Row) => Verdict | Promise<Verdict>,
): Promise<Result> {
  const misses: string[] = [];
  for (const row of rows) {
    try {
      const wrong = await fault(row);
      if (wrong) misses.push(`${row.id}: ${wrong}`);
    } catch (error) {
      misses.push(`${row.id}: threw ${error}`);
    }
  }
  return { claim, total: rows.length, misses };
}

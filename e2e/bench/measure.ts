import type { Cases } from '../fixtures/cases.ts';

/** Times are medians, in milliseconds. `unit` marks a figure that is no time. */
export type Row = {
  work: string;
  ours: number;
  unit?: string;
  peer?: { name: string; time: number };
  target: string;
  isMet: boolean;
};
export type Section = (cases: Cases) => Promise<Row[]>;

export const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

export const timed = (work: () => unknown) => async (): Promise<number> => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/** The median of each measurement. They take turns, and turns at going first, so that a busy spell weighs on all alike. */
export async function interleave<const Probes extends (() => Promise<number>)[]>(
  rounds: number,
  ...probes: Probes
): Promise<{ [Index in keyof Probes]: number }> {
  const runs = probes.map((probe) => ({ probe, times: [] as number[] }));
  const warmUp = Math.ceil(rounds / 4);
  for (let round = 0; round < warmUp + rounds; round++)
    for (const { probe, times } of round % 2 ? runs.toReversed() : runs) times.push(await probe());
  return runs.map(({ times }) => median(times.slice(warmUp))) as { [Index in keyof Probes]: number };
}

import type { Trace, TracedValue } from '../../../core/sources/trace.ts';

/** Each answer's values are JSON text in chunks, as a page would take one large object from a worker in one long task. */
export type PackedTrace = Omit<Trace, 'answers'> & { answers: string[][] };

const VALUES_PER_CHUNK = 250;

const chunksOf = (values: TracedValue[]): string[] =>
  Array.from({ length: Math.ceil(values.length / VALUES_PER_CHUNK) }, (_, index) =>
    JSON.stringify(values.slice(index * VALUES_PER_CHUNK, (index + 1) * VALUES_PER_CHUNK)),
  );

export const packTrace = (trace: Trace): PackedTrace => ({ ...trace, answers: trace.answers.map(chunksOf) });

async function valuesOf(chunks: string[]): Promise<TracedValue[]> {
  const values: TracedValue[] = [];
  for (const chunk of chunks) {
    if (values.length > 0) await new Promise((resolve) => setTimeout(resolve));
    values.push(...JSON.parse(chunk));
  }
  return values;
}

export async function unpackTrace(packed: PackedTrace): Promise<Trace> {
  return { ...packed, answers: await Promise.all(packed.answers.map(valuesOf)) };
}

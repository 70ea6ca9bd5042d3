import type { Trace, TracedValue } from '../../core/sources/trace.ts';

const VALUES_PER_CHUNK = 250;

/** Each answer's values are JSON text in chunks, as the page would unpack one large object in one long task. */
export type PackedTrace = Omit<Trace, 'answers'> & { answers: string[][] };

export function packTrace({ answers, ...rest }: Trace): PackedTrace {
  const chunksOf = (values: unknown[]): string[] =>
    Array.from({ length: Math.ceil(values.length / VALUES_PER_CHUNK) }, (_, index) =>
      JSON.stringify(values.slice(index * VALUES_PER_CHUNK, (index + 1) * VALUES_PER_CHUNK)),
    );
  return { ...rest, answers: answers.map(chunksOf) };
}

async function unpack(chunks: string[]): Promise<TracedValue[]> {
  const values: TracedValue[] = [];
  for (const chunk of chunks) {
    if (values.length > 0) await new Promise((resolve) => setTimeout(resolve));
    values.push(...JSON.parse(chunk));
  }
  return values;
}

export const unpackTrace = async (packed: PackedTrace): Promise<Trace> => ({
  ...packed,
  answers: await Promise.all(packed.answers.map(unpack)),
});

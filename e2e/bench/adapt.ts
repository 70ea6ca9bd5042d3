import { JsonSchema, SchemaRepresentation } from 'effect';
import { toCodecAnthropic } from 'effect/ai/AnthropicStructuredOutput';
import { adaptSchema } from './library.ts';
import { interleave, type Section, timed } from './measure.ts';

const effectSchema = (schema) => SchemaRepresentation.fromJsonSchemaDocument(JsonSchema.fromSchemaDraft07(schema));

export const adapt: Section = async (cases) => {
  // Only schemas that the peer can convert, and for the peer only the conversion itself, from schemas of its own kind.
  const both = cases.rows('schemas').flatMap(({ schema }) => {
    try {
      toCodecAnthropic(effectSchema(schema));
      return [schema];
    } catch {
      return [];
    }
  });
  const peerTime = (): Promise<number> => {
    // Made afresh, since it remembers what it has worked out for a schema.
    const own = both.map(effectSchema);
    return timed(() => own.map((schema) => toCodecAnthropic(schema)))();
  };
  const [ours, peer] = await interleave(
    9,
    timed(() => both.map((schema) => adaptSchema(schema))),
    peerTime,
  );
  let [slowest, slowestFit] = [0, 0];
  for (const { schema } of cases.rows('schemas-large')) {
    slowest = Math.max(slowest, await timed(() => adaptSchema(schema))());
    slowestFit = Math.max(slowestFit, await timed(() => adaptSchema(schema, { fit: 72 }))());
  }
  return [
    {
      work: `adaptSchema on ${both.length} real schemas`,
      ours,
      peer: { name: 'effect toCodecAnthropic', time: peer },
      target: 'at least 2x',
      isMet: peer >= 2 * ours,
    },
    { work: 'adaptSchema on the slowest large schema', ours: slowest, target: 'under 1 s', isMet: slowest < 1000 },
    { work: 'The same with fit: 72', ours: slowestFit, target: 'under 1 s', isMet: slowestFit < 1000 },
  ];
};

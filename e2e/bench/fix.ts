import { fixAll, fixAllFilter } from '../../core/rules/fix.ts';
import { closedObject } from '../../core/schema/rewrites.ts';
import { interleave, type Section, timed } from './measure.ts';

const FINDINGS = 1000;
/** One finding each. */
const FAULTY = [
  { type: 'integer', minimum: 1 },
  { type: 'string', format: 'color' },
  { type: ['string', 'null'], enum: ['a', null] },
  { oneOf: [{ type: 'string' }, { type: 'integer' }] },
  { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
];

export const fix: Section = async () => {
  const schema = closedObject(
    Array.from({ length: FINDINGS }, (_, at) => [`field_${at}`, FAULTY[at % FAULTY.length] ?? {}]),
  );
  const text = JSON.stringify(schema, null, 2);
  const [ours] = await interleave(
    15,
    timed(() => {
      const { applied } = fixAll(text, { kind: 'schema' }, fixAllFilter(true));
      if (applied.length !== FINDINGS) throw new Error(`${applied.length} findings were fixed.`);
    }),
  );
  return [{ work: 'Fix all with 1,000 findings', ours, target: 'under 200 ms', isMet: ours < 200 }];
};

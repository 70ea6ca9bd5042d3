import { diagnoseReply, type Kind } from '../../core/index.ts';
import { type Section, tally } from './section.ts';

type Row = { id: string; status: number; body: string; kind: Kind };

export const errors: Section = async (cases) => [
  await tally('an error body gets its expected kind', cases.rows<Row>('errors'), ({ status, body, kind }) => {
    const found = diagnoseReply({ request: {}, status, body }).kind;
    return found !== kind && `expected ${kind}, found ${found}`;
  }),
];

import { diagnoseReply } from '../../core/index.ts';
import type { Json } from '../../core/json/value.ts';
import { findSuspects } from '../../core/reply/suspects.ts';
import type { RecordedRow } from '../fixtures/cases.ts';
import { type Section, tally } from './section.ts';

const firstSuspect = (answer: unknown): string | undefined =>
  findSuspects(answer as Json, {}).map(({ pointer, message }) => `${pointer}: ${message}`)[0];

export const suspects: Section = async (cases) => [
  await tally('no sample answer is marked as damaged', cases.schemas(), ({ answers }) => firstSuspect(answers ?? [])),
  await tally(
    'no published answer to a document is marked as damaged',
    cases.rows<{ id: string; answer: Json }>('documents'),
    ({ answer }) => firstSuspect(answer),
  ),
  await tally('no recorded reply is marked as damaged or as a loop', cases.rows<RecordedRow>('recorded'), (row) => {
    const { request, status, sse, response } = row;
    const { suspects: marked, cause } = diagnoseReply({ request, status, body: sse ?? JSON.stringify(response) });
    return marked?.[0]?.message ?? (cause === 'repetition' && 'a loop');
  }),
];

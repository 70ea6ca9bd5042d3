import { checkRequest, diagnoseReply, type Kind, type ReplyDiagnosis } from '../../core/index.ts';
import { asObject } from '../../core/json/value.ts';
import type { RecordedRow } from '../fixtures/cases.ts';
import { wordings, wrongVerdict } from './requests.ts';
import { type Section, tally } from './section.ts';

const KINDS_BY_STATUS: Record<number, Kind[]> = {
  200: ['ok', 'tool-call', 'truncated'],
  400: ['schema-rejected', 'too-complex'],
  429: ['quota'],
};

/** `output_format` was sent with the old beta header, which a body does not show. */
function modernised(row: RecordedRow): RecordedRow {
  const { output_format: format, ...request } = row.request;
  return format
    ? { ...row, request: { ...request, output_config: { ...asObject(request.output_config), format } } }
    : row;
}

const wordsOf = ({ response }: RecordedRow): string => String(asObject(response?.error).message);
const read = ({ request, status, sse, response }: RecordedRow): ReplyDiagnosis =>
  diagnoseReply({ request, status, body: sse ?? JSON.stringify(response) });

export const recorded: Section = async (cases) => {
  const rows = cases.rows<RecordedRow>('recorded').map(modernised);
  const [accepted = [], refused = []] = [200, 400].map((wanted) => rows.filter(({ status }) => status === wanted));
  return [
    await tally('an accepted request gets no error', accepted, ({ request }) =>
      wrongVerdict(checkRequest(request), 'no-error'),
    ),
    await tally('a refused request gets an error, or a warning if too complex', refused, (row) =>
      wrongVerdict(checkRequest(row.request), /too complex/.test(wordsOf(row)) ? 'risk' : 'error'),
    ),
    await wordings(refused.map((row) => ({ ...row, words: wordsOf(row) }))),
    await tally('a reply gets a kind that fits its status, and agrees with the checker', rows, (row) => {
      const { kind, title, disagreement } = read(row);
      return KINDS_BY_STATUS[row.status]?.includes(kind) ? disagreement : `${kind}: ${title}`;
    }),
  ];
};

import { checkRequest, type Finding } from '../../core/index.ts';
import { type Result, type Section, tally } from './section.ts';

export type Expected = 'error' | 'risk' | 'no-error';
type Row = { id: string; request: unknown; expect: Expected; api_error?: string | null };

export function wrongVerdict(findings: Finding[], expected: Expected): string | false {
  const has = (wanted: string): boolean => findings.some(({ severity }) => severity === wanted);
  const isRight = { error: has('error'), risk: has('error') || has('warning'), 'no-error': !has('error') }[expected];
  return !isRight && `expected ${expected}, found [${findings.map(({ severity, rule }) => `${severity} ${rule}`)}]`;
}

/** Reports often quote only a part of the message. The count is for information: wording varies with the model. */
export async function wordings(rows: { id: string; request: unknown; words: string }[]): Promise<Result> {
  const result = await tally('the API’s wording is reproduced (for information)', rows, ({ request, words }) => {
    const ours = checkRequest(request).flatMap(({ apiMessage }) => apiMessage ?? []);
    return !ours.some((message) => message.includes(words)) && `“${words}”, ours “${ours[0] ?? ''}”`;
  });
  return { ...result, least: 0 };
}

export const requests: Section = async (cases) => {
  const rows = cases.rows<Row>('requests');
  return [
    await tally('a request gets its expected verdict', rows, (row) =>
      wrongVerdict(checkRequest(row.request), row.expect),
    ),
    await wordings(rows.flatMap((row) => (row.api_error ? { ...row, words: row.api_error } : []))),
  ];
};

import { isDeepStrictEqual } from 'node:util';
import { draftFromBody } from '../../core/import/request.ts';
import { meaningOf, sentAgain } from '../../core/import/testing.ts';
import type { RecordedRow } from '../fixtures/cases.ts';
import { type Section, tally } from './section.ts';

function difference(sent: object, original: object): string | false {
  const [a = {}, b = {}]: Record<string, unknown>[] = [sent, original].map(meaningOf);
  const key = Object.keys({ ...a, ...b }).find((name) => !isDeepStrictEqual(a[name], b[name]));
  return key !== undefined && `${key}: ${JSON.stringify(b[key])} became ${JSON.stringify(a[key])}`;
}

export const imports: Section = async (cases) => {
  const rows = ['requests', 'recorded'].flatMap((name) => cases.rows<RecordedRow>(name));
  return [
    await tally('a request, imported and prepared again, is equivalent', rows, async ({ request }) =>
      difference(await sentAgain(await draftFromBody(request), request), request),
    ),
  ];
};

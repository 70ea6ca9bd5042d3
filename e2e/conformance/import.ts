import { isDeepStrictEqual } from 'node:util';
import { stringify as toYaml } from 'yaml';
import { readImport } from '../../core/import/read.ts';
import { draftFromBody } from '../../core/import/request.ts';
import { meaningOf, sentAgain } from '../../core/import/testing.ts';
import type { RecordedRow, SchemaRow } from '../fixtures/cases.ts';
import { type Section, tally } from './section.ts';

function difference(sent: object, original: object): string | false {
  const [a = {}, b = {}]: Record<string, unknown>[] = [sent, original].map(meaningOf);
  const key = Object.keys({ ...a, ...b }).find((name) => !isDeepStrictEqual(a[name], b[name]));
  return key !== undefined && `${key}: ${JSON.stringify(b[key])} became ${JSON.stringify(a[key])}`;
}

export const imports: Section = async (cases) => {
  const rows = ['requests', 'recorded'].flatMap((name) => cases.rows<RecordedRow>(name));
  const schemas = cases.rows<SchemaRow>('schemas');
  return [
    await tally('a request, imported and prepared again, is equivalent', rows, async ({ request }) =>
      difference(await sentAgain(await draftFromBody(request), request), request),
    ),
    await tally('a request gives the same draft from curl as from JSON', rows, async ({ request }) => {
      const json = JSON.stringify(request, null, 2);
      const texts = [json, `curl https://example.test \\\n  -d '${json.replaceAll("'", "'\\''")}'`];
      const [a, b] = await Promise.all(texts.map((text) => readImport(text)));
      if (a?.kind !== 'request' || b?.kind !== 'request') return `read as ${a?.kind} and ${b?.kind}`;
      return difference(await sentAgain(b, request), await sentAgain(a, request));
    }),
    await tally('a schema in JSON or YAML comes in unchanged, or is asked about', schemas, async ({ schema }) => {
      for (const text of [JSON.stringify(schema), toYaml(schema, { lineWidth: 0 })]) {
        const read = await readImport(text);
        // A row may be a map from a name to its schema.
        const isSame =
          read.kind === 'schemas' &&
          [schema, schema[read.names[0] ?? '']].some(
            (meant) => JSON.stringify(JSON.parse(read.schema)) === JSON.stringify(meant),
          );
        if (!isSame && read.kind !== 'ambiguous') return JSON.stringify(read);
      }
    }),
    {
      ...(await tally(
        'a schema needs no question (for information)',
        schemas,
        async ({ schema }) => (await readImport(JSON.stringify(schema))).kind === 'ambiguous' && JSON.stringify(schema),
      )),
      least: 0,
    },
  ];
};

import { stringify } from '../../json/stringify.ts';
import { entriesOf, isObject, isScalar, type Json, keysOf, RawJson } from '../../json/value.ts';
import type { ExportJob } from '../job.ts';
import { lines, list } from '../layout.ts';
import { print, text } from './syntax.ts';

const membersOf = (value: Json): Json[] =>
  Array.isArray(value) ? value : isObject(value) ? entriesOf(value).map(([, member]) => member ?? null) : [];

const isRounded = (value: Json): boolean => value instanceof RawJson;
const isReordered = (value: Json): boolean => isObject(value) && keysOf(value).join() !== Object.keys(value).join();
const isChanged = (value: Json): boolean => isReordered(value) || membersOf(value).some(isRounded);

const someIn = (value: Json, test: (part: Json) => boolean): boolean =>
  test(value) || membersOf(value).some((member) => someIn(member, test));

export const hasLongNumber = ({ body }: ExportJob): boolean => someIn(body, isRounded);

/** The JSON text of each part of the request that `JSON.stringify` would write otherwise. A schema is one part. */
export function exactParts({ body, subjects }: ExportJob): string[] {
  function partsIn(value: Json): string[] {
    if (isScalar(value)) return [];
    const isSchema = subjects.some(({ sent }) => sent === value);
    if (isSchema) return someIn(value, isChanged) ? [stringify(value)] : [];
    return isChanged(value) ? [stringify(value)] : membersOf(value).flatMap(partsIn);
  }
  return membersOf(body).flatMap(partsIn);
}

/** A `fetch` for the SDK's client that puts these parts back. */
export function exactFetchSource(parts: string[]): string {
  return lines(
    '// JavaScript rounds long numbers and moves keys such as "2" to the front, so these are sent as text.',
    print([
      'const EXACT_PARTS = ',
      list(
        '[',
        parts.map((part) => text(part)),
        ']',
      ),
      ';',
    ]),
    `
const fetchExactly: typeof fetch = (url, init) => {
  let body = String(init?.body);
  for (const part of EXACT_PARTS) body = body.replace(JSON.stringify(JSON.parse(part)), () => part);
  return fetch(url, { ...init, body });
};`,
  );
}

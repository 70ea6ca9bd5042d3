import { isUtf8 } from 'node:buffer';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { withoutProject } from '../../core/snapshot/redact.ts';
import { parseSnapshot } from '../../core/snapshot/snapshot.ts';
import { Failure } from '../failure.ts';
import { countJson } from '../load/json-scan.ts';

/** A batch that fills the size limit with the shortest results stays under both. */
const MAX_VALUES = 3_000_000;
const MAX_CONTAINERS = 1_000_000;

export const snapshotTooLarge = (): Failure =>
  new Failure('too-large', `The snapshot is over ${megabytes(LIMITS.snapshotBytes)}, which is the limit.`);

function overLimit(limit: number, what: string): Failure {
  return new Failure(
    'too-large',
    `The snapshot has more than ${limit.toLocaleString('en')} ${what}, which is the limit.`,
  );
}

/** What to store of an uploaded snapshot. Throws a `Failure` if it is not one. */
export function cleanSnapshot(body: Buffer, project: string | undefined): Buffer {
  const { values, containers } = countJson(body);
  if (containers > MAX_CONTAINERS) throw overLimit(MAX_CONTAINERS, 'arrays and objects');
  if (values > MAX_VALUES) throw overLimit(MAX_VALUES, 'values');
  const text = body.toString();
  const reading = parseSnapshot(text);
  if ('error' in reading) throw new Failure('bad-request', reading.error);
  const clean = withoutProject(text, reading, project);
  const stored = clean === text && isUtf8(body) ? body : Buffer.from(clean);
  // A stand-in can be longer than what it replaces, and a link past the limit would not open.
  if (stored.length > LIMITS.snapshotBytes) throw snapshotTooLarge();
  return stored;
}

import { detectCode } from './code/detect.ts';
import type { CodeProblem } from './code/reading.ts';
import { type Found, type FoundSchema, failed } from './found.ts';
import { withLf } from './notes.ts';
import { skippedIn } from './unsupported.ts';

const READERS = {
  pydantic: { form: 'Pydantic models', load: async () => (await import('./code/pydantic.ts')).readPydantic },
};

const noteOf = ({ line, message }: CodeProblem): string => (line ? `Line ${line}: ${message}` : message);

/** The schemas that a program declares, if it is Zod or Pydantic. */
export async function readSource(text: string): Promise<Found | undefined> {
  const source = withLf(text);
  const language = detectCode(source);
  if (language !== 'pydantic') return undefined;
  const { form, load } = READERS[language];
  const { schemas, problems } = await (await load())(source);
  const notes = problems.map(noteOf);
  if (schemas.length === 0) {
    const [first] = problems;
    return failed([first?.message ?? `No schema was found in this ${form}.`, ...notes.slice(1)].join(' '), first?.line);
  }
  const gaps = problems.filter(({ isRemark }) => !isRemark);
  const unreadOf = (name: string): string[] =>
    gaps.filter(({ affects }) => affects?.includes(name) ?? true).map(noteOf);
  const found = schemas.map(
    ({ name, schema }): FoundSchema => ({ name, read: () => ({ schema, notes: [], unread: unreadOf(name) }) }),
  );
  const skipped = [...gaps.filter(({ affects }) => affects?.length === 0).map(noteOf), ...skippedIn(source, 0)];
  return { kind: 'schemas', form, schemas: found, choices: 'ranked', notes, skipped };
}

import { detectCode } from './code/detect.ts';
import { type Found, failed, wholeSchema } from './found.ts';
import { withLf } from './notes.ts';

const READERS = {
  zod: { form: 'Zod source', load: async () => (await import('./code/zod.ts')).readZod },
  pydantic: { form: 'Pydantic models', load: async () => (await import('./code/pydantic.ts')).readPydantic },
};

/** The schemas that a program declares, if it is Zod or Pydantic. */
export async function readSource(text: string): Promise<Found | undefined> {
  const source = withLf(text);
  const language = detectCode(source);
  if (!language) return undefined;
  const { form, load } = READERS[language];
  const { schemas, problems } = await (await load())(source);
  const notes = problems.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message));
  if (schemas.length === 0) {
    const [first] = problems;
    return failed([first?.message ?? `No schema was found in this ${form}.`, ...notes.slice(1)].join(' '), first?.line);
  }
  const found = schemas.map(({ name, schema }) => wholeSchema(name, schema));
  return { kind: 'schemas', form, schemas: found, choices: 'ranked', notes };
}

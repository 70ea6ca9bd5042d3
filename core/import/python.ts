import { readJson } from '../json/parse.ts';
import { type Path, toPointer } from '../json/pointer.ts';
import type { JsonNode } from '../json/tree.ts';
import { readPydantic } from './code/pydantic.ts';
import type { Interpreted, Interpreter } from './code/python/interpreter.ts';
import type { PythonSchema } from './code/python/program.ts';
import { transformed } from './code/python/transform.ts';
import { noteOf } from './code/reading.ts';
import { type Found, type FoundSchema, failed, type ImportOptions } from './found.ts';
import { noteOn, withLf } from './notes.ts';
import { skippedIn } from './unsupported.ts';

function interpreterFor({ runPython, readFile, fileName = '' }: ImportOptions): Interpreter | undefined {
  if (!runPython) return undefined;
  return async (source, expressions) => {
    const interpreted = readJson(await runPython({ fileName, source, expressions })) as unknown as Interpreted;
    // A served folder watches the files that are asked for.
    for (const file of interpreted.files) await readFile?.(file);
    return interpreted;
  };
}

/** Leads from a part of a schema to its line in the program, or to that of the nearest part around it. */
function nodeFinder(text: string, places: NonNullable<PythonSchema['places']>): (path: Path) => JsonNode {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const nodeAt = (path: Path): JsonNode => {
    const place = places.get(toPointer(path));
    if (!place && path.length > 0) return nodeAt(path.slice(0, -1));
    const start = place ? (lineStarts[place.line - 1] ?? 0) + place.column - 1 : 0;
    return { value: null, key: undefined, children: undefined, start, end: start + 1, keyStart: start, keyEnd: start };
  };
  return nodeAt;
}

function withoutLinesRead(source: string, schemas: PythonSchema[]): string {
  const read = new Set(schemas.flatMap(({ places }) => [...(places?.values() ?? [])].map(({ line }) => line)));
  return source
    .split('\n')
    .map((line, index) => (read.has(index + 1) ? '' : line))
    .join('\n');
}

/** The schemas that a Python program declares or sends. Undefined for one that shows no sign of any. */
export async function readPython(text: string, options: ImportOptions, isNotebook = false): Promise<Found | undefined> {
  const source = withLf(text);
  const { schemas, problems, calls, version } = await readPydantic(source, options, interpreterFor(options));
  const notes = problems.map(noteOf);
  if (schemas.length === 0) {
    const [first] = problems;
    if (!first && !isNotebook && !/\bpydantic\b/.test(source)) return undefined;
    return failed(
      [first?.message ?? 'No Pydantic model is declared here.', ...notes.slice(1)].join(' '),
      isNotebook ? undefined : first?.line,
    );
  }
  const gaps = problems.filter(({ isRemark }) => !isRemark);
  const found = schemas.map(({ name, schema, sending, tool, places }): FoundSchema => {
    const unread = gaps.filter(({ affects }) => affects?.includes(name) ?? true).map(noteOf);
    const helped = sending?.via === 'helper' ? transformed(schema) : undefined;
    return {
      name,
      sending,
      tool: tool && { strict: tool.strict === true },
      nodeAt: places && !isNotebook ? nodeFinder(text, places) : undefined,
      read: () => ({
        schema,
        sent: helped?.schema,
        notes: helped ? [...helped.failures, ...helped.warnings] : [],
        unread,
      }),
    };
  });
  const lax = found.filter(({ tool }) => tool?.strict === false).map(({ name }) => name);
  const skipped = gaps.filter(({ affects }) => affects?.length === 0).map(noteOf);
  const hasDicts = calls > 0 || schemas.some(({ places }) => places);
  const separate = found.filter((_, index) => !schemas[index]?.isIncidental);
  return {
    kind: 'schemas',
    form: `${hasDicts ? 'Python source' : 'Pydantic models'}${isNotebook ? ' in a notebook, with its lines counted through the code cells' : ''}`,
    schemas: found,
    choices: 'ranked',
    notes: [
      ...(version ? [`Run with your own Pydantic, ${version}.`] : []),
      ...notes,
      ...noteOn('Not strict, so the API does not limit their schemas', lax),
    ],
    // An interpreter's dicts have no lines of their own.
    skipped: version ? skipped : [...skipped, ...skippedIn(withoutLinesRead(source, schemas), 0)],
    split: () => ({ separate }),
  };
}

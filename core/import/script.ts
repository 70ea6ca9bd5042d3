import { noteOf } from './code/reading.ts';
import type { ScriptSchema } from './code/zod/schemas.ts';
import { readZod } from './code/zod.ts';
import { type Found, type FoundSchema, type FoundTool, failed, type ImportOptions } from './found.ts';
import { noteOn, sendingNotes, withLf } from './notes.ts';

const asTool = ({ name, tool, schema, sent }: ScriptSchema): FoundTool => ({
  tool: {
    name: tool?.name ?? name,
    ...(tool?.description !== undefined && { description: tool.description }),
    strict: tool?.strict === true,
    input_schema: sent ?? schema,
  },
});

/** The schemas that a TypeScript or JavaScript program declares or sends. */
export async function readScript(text: string, options: ImportOptions, usesZod: boolean): Promise<Found> {
  const { schemas, problems } = await readZod(withLf(text), undefined, options);
  const form = usesZod ? 'Zod source' : 'TypeScript or JavaScript source';
  const namesOf = (test: (schema: ScriptSchema) => unknown): string[] => schemas.filter(test).map(({ name }) => name);
  if (schemas.length === 0) {
    const [first, ...others] = problems;
    const none = 'This is source code in which no schema could be read.';
    if (!first) return failed(none);
    return failed([...(usesZod ? [] : [none]), first.message, ...others.map(noteOf)].join(' '), first.line);
  }
  const notes = [
    ...problems.map(noteOf),
    ...noteOn(
      'Treated as strict, since the source does not say',
      namesOf(({ tool }) => tool?.isStrictAssumed),
    ),
    ...noteOn(
      'Not strict, so the API does not limit their schemas',
      namesOf(({ tool }) => tool?.strict === false),
    ),
  ];
  const gaps = problems.filter(({ isRemark }) => !isRemark);
  const skipped = gaps.filter(({ affects }) => affects?.length === 0).map(noteOf);
  const hasOnlyTools = schemas.every(({ tool, name, isUnsent, schema, sending }) =>
    tool ? tool.name === name && sending?.via !== 'helper' : isUnsent && (!usesZod || schema.type !== 'object'),
  );
  if (hasOnlyTools && gaps.length === skipped.length) {
    const tools = schemas.filter(({ tool }) => tool);
    return {
      kind: 'tools',
      form: `Tools in ${form}`,
      tools: tools.map(asTool),
      notes: [...notes, ...sendingNotes(tools)],
      skipped,
    };
  }
  const found = schemas.map(({ name, schema, sent, sending, tool }): FoundSchema => {
    const unread = gaps.filter(({ affects }) => affects?.includes(name) ?? true).map(noteOf);
    return { name, sending, tool: tool && { strict: tool.strict }, read: () => ({ schema, sent, notes: [], unread }) };
  });
  const separate = found.filter((_, index) => !schemas[index]?.isUnsent);
  return { kind: 'schemas', form, schemas: found, choices: 'ranked', notes, skipped, split: () => ({ separate }) };
}

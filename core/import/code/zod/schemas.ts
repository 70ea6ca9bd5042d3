import { asObject, type JsonObject } from '../../../json/value.ts';
import type { Sending } from '../../found.ts';
import { likeliestFirst, type NamedSchema } from '../reading.ts';
import { isExported } from '../script/modules.ts';
import type { Send } from '../script/sends.ts';
import { findAll } from '../syntax.ts';
import { calleeOf, reachable, USES } from './candidates.ts';
import { type Declaration, isZod } from './declarations.ts';

export type ScriptSchema = NamedSchema & {
  sending?: Sending;
  /** What the API gets, where that differs. */
  sent?: JsonObject;
  tool?: { name: string; description?: string; strict: boolean; isStrictAssumed: boolean };
  /** Set for one that is only a part of what is sent, or only parses data. */
  isUnsent?: boolean;
};
export const lineOf = ({ home, node }: Declaration): number => home.source.lineOf(node);

/** The variable that an expression stands for, through conversions such as `z.toJSONSchema(Invoice)`. */
export function variableOf({ name, home, value }: Declaration): string | undefined {
  if (name !== '$schema' || !value) return name;
  const written = home.source.of(value).replace(/\s+(?:as|satisfies)\s.*/s, '');
  return /^(?:(?:z\.)?(?:zod)?toJSONSchema\(\s*)?([\w$]+)(?:\.toJSONSchema\(.*|\.shape|\s*[,)].*)?$/is.exec(
    written,
  )?.[1];
}

/** Whether all that the file does with a schema is to parse data with it. */
export function onlyParses(declaration: Declaration): boolean {
  const { source } = declaration.home;
  const uses = findAll(source.root, 'VariableName').filter(
    (name) => source.of(name) === declaration.name && name.parent?.name !== 'TypeofType',
  );
  return (
    !isExported(declaration) &&
    uses.length > 0 &&
    uses.every((name) => USES.test(calleeOf(source, name.parent?.parent)))
  );
}

/** The likeliest root first. */
export function ranked(schemas: Map<Declaration, ScriptSchema>, sends: Map<Declaration, Send>): ScriptSchema[] {
  const used = reachable(
    [...schemas.keys()].flatMap((user) => user.home.needs(user).filter((needed) => needed !== user)),
  );
  const written = [...schemas].sort(([a], [b]) => a.node.from - b.node.from);
  const isTool = ([, { tool }]: (typeof written)[number]): boolean => tool !== undefined;
  const ordered = likeliestFirst(
    [...written.filter(isTool).reverse(), ...written.filter((each) => !isTool(each))],
    ([each]) => sends.has(each),
    ([each]) => used.has(each),
  );
  // A program that sends an adapted copy keeps the whole schema in Zod, with the same fields, to validate the answer.
  const [first] = ordered;
  const fieldsOf = ({ schema }: ScriptSchema): string => Object.keys(asObject(schema.properties)).sort().join();
  const isCopy = first && sends.has(first[0]) && !first[1].tool && ![...reachable([first[0]])].some(isZod);
  const original =
    isCopy &&
    ordered.find(
      ([each, schema]) =>
        !sends.has(each) && [...reachable([each])].some(isZod) && fieldsOf(schema) === fieldsOf(first[1]),
    );
  return [...new Set(original ? [original, ...ordered] : ordered)].map(([, schema]) => schema);
}

export function makeNamesUnique(schemas: Map<Declaration, ScriptSchema>): void {
  const names = [...schemas.values()].map(({ name }) => name);
  const taken = new Set<string>();
  for (const [declaration, schema] of schemas) {
    if (names.indexOf(schema.name) === names.lastIndexOf(schema.name)) continue;
    schema.name = `${schema.name} (line ${lineOf(declaration)})`;
    if (taken.has(schema.name)) schema.name = schema.name.replace(/\)$/, `, ${taken.size + 1})`);
    taken.add(schema.name);
  }
}

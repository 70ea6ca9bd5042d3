import { parser } from '@lezer/python';
import { type Path, toPointer } from '../../../json/pointer.ts';
import type { Position } from '../../../json/tree.ts';
import { asObject, asString, type JsonObject } from '../../../json/value.ts';
import type { ImportOptions } from '../../found.ts';
import { Classes } from '../pydantic/classes.ts';
import { Definitions } from '../pydantic/definitions.ts';
import { reportSyntaxErrors } from '../pydantic/omissions.ts';
import { dataOf, keywordsOf, type Term } from '../pydantic/terms.ts';
import { type CodeProblem, likeliestFirst } from '../reading.ts';
import { findAll, type Node, Source } from '../syntax.ts';
import { type Interpreted, type Interpreter, isGlobal, termOf } from './interpreter.ts';
import { findModels, reportUnreadForms } from './models.ts';
import { Modules } from './modules.ts';
import { findSlots, type Send, type Slot, sendsOf } from './sends.ts';

/** A schema as the program has it, before any SDK helper rewrites it. */
export type PythonSchema = Pick<Send, 'sending' | 'tool'> & {
  name: string;
  schema: JsonObject;
  /** By pointer, where the parts of a dict are written in the main file. */
  places?: Map<string, Position>;
  /** Set for what is not worth judging on its own, such as a part of a model that is sent. */
  isIncidental?: boolean;
};

/** `calls` counts the places that hand schemas to a model call. */
export type Program = { schemas: PythonSchema[]; problems: CodeProblem[]; calls: number; version?: string };

type Candidate = Omit<PythonSchema, 'isIncidental'> & {
  parts: string[];
  isSent?: boolean;
  isMinor?: boolean;
  problems: CodeProblem[];
};

function placesOf({ source, modules }: Classes, root: Term): Map<string, Position> {
  const places = new Map<string, Position>();
  const visit = (term: Term, path: Path): void => {
    const { from } = (term.at.prevSibling?.name === ':' && term.at.prevSibling.prevSibling) || term.at;
    if (modules.at(from).start > 0) return;
    places.set(toPointer(path), { line: source.lineOf({ from }), column: from - source.text.lastIndexOf('\n', from) });
    for (const [step, inner] of term.kind === 'list' ? term.items.entries() : keywordsOf(term))
      visit(inner, [...path, step]);
  };
  visit(root, []);
  return places;
}

/** The variable that a value is assigned to, directly or through a call. */
function variableOf({ source }: Classes, { parent }: Node): string | undefined {
  const statement = parent?.name === 'ArgList' ? parent.parent?.parent : parent;
  return statement?.name === 'AssignStatement' ? source.of(statement.firstChild) : undefined;
}

const allSlots = (classes: Classes): Slot[] => Object.values(findSlots(classes)).flat();

function findSends(
  classes: Classes,
  answers: Map<number, Interpreted['values'][number]>,
): { sends: Send[]; calls: number } {
  const { slots, loose } = findSlots(classes);
  const read = (slot: Slot): Send[] => {
    const before = classes.problems.length;
    const sends = sendsOf(classes, slot, classes.evaluator.evaluate(slot.value));
    const isPlain = classes.problems.length === before && sends.every(({ term }) => term.kind !== 'defined');
    const { value, error } = answers.get(slot.value.from) ?? {};
    if (error && !isPlain) classes.report(slot.value, `Python could not evaluate this: ${error}`);
    if (isPlain || value === undefined) return sends;
    classes.problems.length = before;
    const term = termOf(value, slot.value);
    // The interpreter has run `transform_schema` already.
    return sendsOf(classes, slot, term).map((send) =>
      sends.some(({ sending }) => sending?.by === 'transform_schema') || slot.key === 'schema'
        ? { ...send, sending: undefined }
        : send,
    );
  };
  const sends = slots.flatMap(read);
  const taken = slots.map(({ value }) => value);
  for (const slot of loose) {
    if (taken.some(({ from, to }) => from <= slot.value.from && slot.value.to <= to)) continue;
    taken.push(slot.value);
    sends.push(...read(slot));
  }
  return { sends, calls: slots.length + loose.filter(({ key }) => key === 'schema').length };
}

/** Gives each its own name, and lists what is sent twice in the same way only once. */
function distinct(candidates: Candidate[]): Candidate[] {
  const byContent = new Map(
    candidates.map((each) => [JSON.stringify([each.name, each.schema, each.tool, each.sending?.via]), each]),
  );
  const counts = new Map<string, number>();
  return [...byContent.values()].map((each) => {
    const count = (counts.get(each.name) ?? 0) + 1;
    counts.set(each.name, count);
    return count > 1 ? { ...each, name: `${each.name} (${count})` } : each;
  });
}

function readOnce(classes: Classes, interpreted?: Interpreted): Program {
  const definitions = new Definitions(classes);
  const asked = interpreted ? allSlots(classes).filter(({ value }) => isGlobal(classes, value)) : [];
  const answers = new Map(asked.map(({ value }, index) => [value.from, interpreted?.values[index] ?? {}]));
  const { sends, calls } = findSends(classes, answers);
  const models = findModels(classes, interpreted !== undefined);
  reportUnreadForms(classes, interpreted !== undefined);
  for (const problem of classes.problems) problem.affects = [];

  const given = new Map<string, Candidate>();
  for (const { name, schema, parts, isPydantic, error } of interpreted?.models ?? []) {
    if (schema) given.set(name, { name, schema, parts, isMinor: !isPydantic, problems: [] });
    else
      classes.problems.push({
        message: `Pydantic gives no schema for ${name}: ${error}`,
        affects: [],
        isRemark: !isPydantic,
      });
  }
  const ofClass = (node: Node): Candidate => {
    const name = classes.fullNameOf(node);
    const known = isGlobal(classes, node.getChild('VariableName') as Node) && given.get(name);
    if (known) return known;
    const parts = [...definitions.usedBy(node).map((each) => each.node), ...classes.lineage(node)];
    const others = parts.filter(({ from }) => from !== node.from).map((part) => classes.fullNameOf(part));
    return { name, schema: definitions.document(node), parts: others, problems: definitions.problemsOf(node) };
  };
  const ofTerm = (term: Term): Candidate => {
    if (term.kind === 'defined') return ofClass(term.node);
    const schema = asObject(term.kind === 'given' ? term.schema : dataOf(term));
    const name =
      term.kind === 'given' ? term.name : (variableOf(classes, term.at) ?? asString(schema.title) ?? 'output');
    const parts = [
      asString(schema.title) ?? '',
      ...Object.keys(asObject(schema.$defs)),
      ...(given.get(name)?.parts ?? []),
    ];
    return { name, schema, parts, problems: [], ...(term.kind !== 'given' && { places: placesOf(classes, term) }) };
  };
  const sent = sends.map(({ term, sending, tool }): Candidate => {
    const { name, parts, ...rest } = ofTerm(term);
    return { ...rest, name: asString(tool?.name) ?? name, parts: [name, ...parts], sending, tool, isSent: true };
  });
  const unsent = [...given.values(), ...models.map(ofClass)].filter(
    ({ name }) => !sent.some((each) => each.name === name),
  );

  const all = [...unsent, ...sent.filter(({ tool }) => !tool)];
  const used = new Set(all.flatMap(({ name, parts }) => parts.filter((part) => part !== name)));
  const printed = new Set(
    findAll(classes.source.root, 'PropertyName').flatMap((name) =>
      classes.source.of(name) === 'model_json_schema' ? classes.source.of(name.parent?.firstChild) : [],
    ),
  );
  const hasMajor = sent.length > 0 || all.some(({ isMinor }) => !isMinor);
  const ranked = likeliestFirst(
    all,
    ({ isSent, name }) => isSent ?? (sent.length === 0 && printed.has(name)),
    ({ name, isMinor }) => used.has(name) || (hasMajor && isMinor === true),
  );
  const outputs = ranked.filter(({ isSent }) => isSent);
  const sentParts = new Set(sent.flatMap(({ parts }) => parts));
  const schemas = distinct([
    ...outputs,
    ...sent.filter(({ tool }) => tool),
    ...ranked.filter(({ isSent }) => !isSent),
  ]).map(({ parts: _, problems, isSent, isMinor, ...schema }): PythonSchema => {
    for (const problem of problems) problem.affects = [...(problem.affects ?? []), schema.name];
    const isIncidental = !isSent && (sentParts.has(schema.name) || (hasMajor && isMinor));
    return isIncidental ? { ...schema, isIncidental } : schema;
  });
  if (!interpreted) reportSyntaxErrors(classes);
  return { schemas, problems: classes.problems, calls, version: interpreted?.version };
}

/** The schemas of a Python program and of what it imports. Nothing is run unless an interpreter is given. */
export async function readProgram(text: string, options: ImportOptions, interpreter?: Interpreter): Promise<Program> {
  const modules = new Modules(text, options);
  let interpreted: Interpreted | undefined;
  for (;;) {
    // The grammar still takes `print` for the keyword of Python 2.
    const classes = new Classes(new Source(modules.text, parser, modules.text.replaceAll('print', 'Print')), modules);
    const { source } = classes;
    interpreted ??= await interpreter?.(
      text,
      allSlots(classes).flatMap(({ value }) =>
        isGlobal(classes, value) ? { text: source.of(value), line: source.lineOf(value) } : [],
      ),
    );
    const program = readOnce(classes, interpreted);
    if (!(await modules.load())) return program;
  }
}

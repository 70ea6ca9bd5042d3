import type { JsonObject } from '../../json/value.ts';
import type { ImportOptions } from '../found.ts';
import { type CodeProblem, type CodeReading, readCode } from './reading.ts';
import { throughHelper } from './script/helper.ts';
import { linkImports, parseScript } from './script/modules.ts';
import { covers, findSends, keyOf, type Send } from './script/sends.ts';
import { findAll } from './syntax.ts';
import { chainOf, findCandidates, reachable } from './zod/candidates.ts';
import { type Declaration, Declarations, isZod } from './zod/declarations.ts';
import type { SandboxResult } from './zod/in-sandbox.ts';
import { findLosses, type Loss, replacedType } from './zod/losses.ts';
import { SANDBOX_LIMITS } from './zod/sandbox.ts';
import { lineOf, makeNamesUnique, onlyParses, ranked, type ScriptSchema, variableOf } from './zod/schemas.ts';
import { startSandbox } from './zod/start.ts';

export type ScriptReading = CodeReading<ScriptSchema>;

/** A problem in an imported file names that file, since a bare line would point into the wrong one. */
const placed = <T extends CodeProblem>(file: string, problem: T): T =>
  file ? { ...problem, line: undefined, message: `${file}, line ${problem.line}: ${problem.message}` } : problem;

async function read(text: string, limits: typeof SANDBOX_LIMITS, options: ImportOptions): Promise<ScriptReading> {
  const source = parseScript(text);
  const main = new Declarations(source);
  await linkImports(main, options);
  const { sends: everySend, unknown, hasSdkCall, addsStrict } = findSends(main);
  const declared = findCandidates(main);
  // A function that sends whatever Zod schema it is given may be given any of those declared here.
  const takesAny = ({ schema, tool, sending }: Send): boolean =>
    !tool &&
    sending?.via !== 'direct' &&
    declared.length > 0 &&
    schema.home.needs(schema).some(({ node }) => node.name === 'ParamList') &&
    schema.value !== undefined &&
    chainOf(schema.value).steps.length === 0 &&
    schema.value.name !== 'ObjectExpression';
  const sends = new Map(everySend.filter((send) => !takesAny(send)).map((send) => [send.schema, send]));
  const isInSend = covers([...sends.keys()]);
  const outputNames = [...sends.values()].flatMap(({ schema, tool }) => (tool ? [] : variableOf(schema)));
  const candidates = [
    // What is sent goes first, in case time runs out.
    ...sends.keys(),
    ...declared.filter(({ name, node }) => (name === '$schema' ? !isInSend(main, node) : !outputNames.includes(name))),
  ];
  const details = [...sends.values()].flatMap(({ tool }) =>
    [tool?.name, tool?.description, tool?.strict].flatMap((each) => each ?? []),
  );
  const runnable = [...reachable([...candidates, ...details])].filter(({ code }) => code);
  const convert = await startSandbox(runnable, limits);

  const problems: Loss[] = [];
  const ran: Declaration[] = [];
  const replaced: Loss[] = [];
  const schemas = new Map<Declaration, ScriptSchema>();
  const absences: [Declaration, CodeProblem][] = [];
  const saysStrict = [...sends.values()].some(({ tool }) => tool?.strict);

  function toolOf({ tool, sending }: Send): ScriptSchema['tool'] {
    if (!tool) return undefined;
    const [name, description, strict] = [tool.name, tool.description, tool.strict].map(
      (each) => each && convert(each, 'declared').scalar,
    );
    const isKnown = tool.strict
      ? strict !== undefined
      : !addsStrict && (saysStrict || (hasSdkCall && sending !== undefined));
    return {
      name: String(name ?? tool.key ?? 'tool'),
      description: typeof description === 'string' ? description : undefined,
      strict: !isKnown || strict === true,
      isStrictAssumed: !isKnown && !addsStrict,
    };
  }

  for (const candidate of candidates) {
    const send = sends.get(candidate);
    const wantsJson = send?.sending !== undefined && !send.isConverted;
    let name = variableOf(candidate) ?? 'Schema';
    const fail = (message: string, line = lineOf(candidate), file = candidate.home.path): number =>
      problems.push(placed(file, { line, message, affects: [] }));
    let result: SandboxResult;
    let tool: ScriptSchema['tool'];
    try {
      result = convert(candidate, send ? (wantsJson ? 'sent-as-json' : 'sent-as-zod') : 'declared');
      tool = send && toolOf(send);
      name = tool?.name ?? name;
    } catch (error) {
      fail(`Reading stopped at ${name}: ${(error as Error).message}.`);
      break;
    }
    ran.push(...result.ran.flatMap((index) => runnable[index] ?? []));
    for (const { file, line, message } of result.absent) {
      const rest = 'so any value is allowed in its place. Paste its declaration too.';
      absences.push([candidate, placed(file, { line, message: `${message}, ${rest}` })]);
    }
    for (const { type, path } of result.replaced)
      replaced.push(
        placed(candidate.home.path, replacedType(type, `The ${type} at ${path || name}`, lineOf(candidate))),
      );
    const { schema, converted, failure } = result;
    if (failure) {
      const { message, stack, absent } = failure;
      const [, unit, row = 1] = /unit(\d+):(\d+)/.exec(stack ?? '') ?? [];
      const at = runnable[Number(unit)] ?? candidate;
      const line = absent?.line ?? lineOf(at) + Number(row) - 1;
      fail(`${name} could not be read: ${message.replace(/\.$/, '')}.`, line, absent?.file ?? at.home.path);
    } else if (!schema) {
      if (send) fail(`${name} is sent as a schema, but is not one.`);
    } else if (
      wantsJson &&
      result.isZod &&
      ![...reachable([candidate])].some(({ code = '' }) => /zodToJsonSchema/.test(code))
    ) {
      fail(
        `${name} is a Zod schema where the API takes JSON Schema. Send it through zodOutputFormat or z.toJSONSchema.`,
      );
    } else {
      // Whether a package that converts Zod keeps its bounds is not known, so then nothing is claimed.
      const isKnown = !result.isZod || (send?.isConverted && !tool?.isStrictAssumed);
      const sending = isKnown ? send?.sending : undefined;
      const given = sending && (converted ?? schema);
      const sent = sending?.via === 'helper' ? (throughHelper(given ?? schema) as JsonObject) : given;
      const isRepeat = [...schemas.values()].some(
        (each) =>
          each.name === name &&
          JSON.stringify([each.schema, each.sent, each.tool]) === JSON.stringify([schema, sent, tool]),
      );
      if (!(send && isRepeat))
        schemas.set(candidate, { name, schema, ...(sending && { sending, sent }), ...(tool && { tool }) });
    }
  }

  makeNamesUnique(schemas);
  // A declaration runs once, so a missing name is reported once, and affects every schema that shares the declaration.
  const sharers = new Map<Declaration, string[]>();
  for (const [candidate, problem] of absences) {
    if (!sharers.has(candidate)) {
      const own = reachable([candidate]);
      const sharing = [...schemas].filter(([other]) =>
        [...reachable([other])].some((each) => own.has(each) && !isZod(each)),
      );
      sharers.set(
        candidate,
        sharing.map(([, { name }]) => name),
      );
    }
    problems.push({ ...problem, affects: sharers.get(candidate) });
  }
  for (const each of unknown) {
    const written = each.home.source.of(each.node).replace(/\s+/g, ' ').slice(0, 60);
    const message = `The call is given \`${written}\`, which may hold a schema and could not be read.`;
    problems.push(placed(each.home.path, { line: lineOf(each), message, affects: [] }));
  }
  const isRead = covers(candidates);
  const unread = findAll(source.root, 'Property').find(
    (node) =>
      keyOf(main, node) === 'properties' && /\btype["']?\s*:\s*["']/.test(source.of(node)) && !isRead(main, node),
  );
  if (unread)
    problems.push({
      line: source.lineOf(unread),
      message: 'The schema that is written here was not read.',
      affects: [],
    });

  const losses = [...new Set([main, ...ran.map(({ home }) => home)])].flatMap((home) =>
    findLosses(home, ran).map((loss) => placed(home.path, loss)),
  );
  // A replaced type that was found at its own line needs no second note.
  const located = new Set(losses.map(({ placeholder }) => placeholder));
  problems.push(...losses, ...replaced.filter(({ placeholder }) => !located.has(placeholder)));
  // A syntax error can hide a declaration from the parser.
  const hidden = findAll(source.root, '⚠').find((error) => /\bz\./.test(source.of(error.parent)));
  if (
    hidden &&
    problems.every(({ isRemark }) => isRemark) &&
    (schemas.size === 0 || hidden.parent?.name === 'Script')
  ) {
    problems.push({ line: source.lineOf(hidden), message: 'This is not valid TypeScript, so a schema may be missed.' });
  }
  if (schemas.size === 0 && problems.length === 0)
    problems.push({ message: 'No Zod schema or JSON Schema is declared or sent here.' });

  if (sends.size > 0 && sends.size === everySend.length) {
    const parts = reachable([...sends.keys()]);
    for (const [declaration, schema] of schemas)
      if (!sends.has(declaration) && (parts.has(declaration) || onlyParses(declaration))) schema.isUnsent = true;
  }
  return { schemas: ranked(schemas, sends), problems };
}

/** Runs the schema declarations of a TypeScript or JavaScript source, and nothing else of it, with the real Zod. */
export function readZod(source: string, limits = SANDBOX_LIMITS, options: ImportOptions = {}): Promise<ScriptReading> {
  return readCode(source, (text) => read(text, limits, options));
}

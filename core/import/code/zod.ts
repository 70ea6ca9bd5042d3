import { parser } from '@lezer/javascript';
import { type CodeProblem, type CodeReading, likeliestFirst, type NamedSchema, readCode } from './reading.ts';
import { findAll, Source } from './syntax.ts';
import { findCandidates, reachable } from './zod/candidates.ts';
import { type Declaration, Declarations, isZod } from './zod/declarations.ts';
import type { SandboxResult } from './zod/in-sandbox.ts';
import { findLosses, type Loss, replacedType } from './zod/losses.ts';
import { openSandbox, SANDBOX_LIMITS } from './zod/sandbox.ts';
import { compile, describeAbsence, toUnits } from './zod/units.ts';

const nameOf = ({ name }: Declaration): string => (name === '$schema' ? 'Schema' : name);

function parse(text: string): Source {
  const source = new Source(text, parser.configure({ dialect: 'ts' }));
  const hasMarkup = /<\/|\/>/.test(text) && findAll(source.root, '⚠').length > 0;
  return hasMarkup ? new Source(text, parser.configure({ dialect: 'ts jsx' })) : source;
}

async function read(text: string, limits: typeof SANDBOX_LIMITS): Promise<CodeReading> {
  const source = parse(text);
  const declarations = new Declarations(source);
  const { candidates, sent } = findCandidates(source, declarations);
  const runnable = [...reachable(candidates, declarations)].filter(({ code }) => code);
  const units = toUnits(source, declarations, runnable);
  const problems: CodeProblem[] = [];
  const lineOf = (declaration: Declaration): number => source.lineOf(declaration.node);
  const sharers = new Map<Declaration, string[]>();
  /** A declaration runs once, so a missing name is reported once, and affects every schema that shares the declaration. */
  function sharingWith(candidate: Declaration): string[] {
    const own = reachable([candidate], declarations);
    const shares = (other: Declaration): boolean =>
      [...reachable([other], declarations)].some((each) => own.has(each) && !isZod(each));
    if (!sharers.has(candidate)) sharers.set(candidate, candidates.filter(shares).map(nameOf));
    return sharers.get(candidate) ?? [];
  }

  const evaluate = await openSandbox(limits);
  evaluate(`globalThis.units = JSON.parse(${JSON.stringify(JSON.stringify(units))}), ''`);
  for (const [index, unit] of units.entries()) {
    try {
      evaluate(compile(unit, index), `unit${index}`);
    } catch (error) {
      // Code that does not compile, such as an `await`, matters only to a schema that turns out to need it.
      const { message, loc } = error as Error & { loc?: { line: number } };
      const reason =
        /\bawait\b/.test(unit.code) && !loc ? `${unit.name} is awaited` : message.replace(/ \(\d+:\d+\)$/, '');
      const failure = { message: reason, stack: `unit${index}:${loc?.line ?? 1}` };
      evaluate(`compiled[${index}] = () => { throw ${JSON.stringify(failure)} }, ''`);
    }
  }

  const schemas = new Map<Declaration, NamedSchema>();
  const ran: Declaration[] = [];
  const replaced: Loss[] = [];
  // What is sent goes first, in case time runs out.
  for (const candidate of new Set([...candidates.filter((each) => sent.has(each)), ...candidates])) {
    const name = nameOf(candidate);
    const fail = (message: string, line = lineOf(candidate)): number => problems.push({ line, message, affects: [] });
    if (!candidate.code) {
      fail(`${describeAbsence(name, candidate)}. Paste its declaration.`);
      continue;
    }
    let result: SandboxResult;
    try {
      result = JSON.parse(evaluate(`convert(${runnable.indexOf(candidate)})`));
    } catch (error) {
      fail(`Reading stopped at ${name}: ${(error as Error).message}.`);
      break;
    }
    ran.push(...result.ran.flatMap((index) => runnable[index] ?? []));
    for (const { line, message } of result.absent) {
      const rest = 'so any value is allowed in its place. Paste its declaration too.';
      problems.push({ line, message: `${message}, ${rest}`, affects: sharingWith(candidate) });
    }
    for (const { type, path } of result.replaced)
      replaced.push(replacedType(type, `The ${type} at ${path || name}`, lineOf(candidate)));
    if (result.schema) schemas.set(candidate, { name, schema: result.schema });
    if (!result.failure) continue;
    const { message, stack, absent } = result.failure;
    const [, unit, row = 1] = /unit(\d+):(\d+)/.exec(stack ?? '') ?? [];
    const line = absent?.line ?? lineOf(runnable[Number(unit)] ?? candidate) + Number(row) - 1;
    fail(`${name} could not be read: ${message.replace(/\.$/, '')}.`, line);
  }

  const losses = findLosses(source, declarations, ran);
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
  if (schemas.size === 0 && problems.length === 0) problems.push({ message: 'No Zod schema is declared here.' });

  const parts = [...schemas.keys()].flatMap((user) => declarations.needs(user).filter((needed) => needed !== user));
  const used = reachable(parts, declarations);
  const ordered = likeliestFirst(
    [...schemas].sort(([a], [b]) => a.node.from - b.node.from),
    ([each]) => sent.has(each),
    ([each]) => used.has(each),
  );
  return { schemas: ordered.map(([, schema]) => schema), problems };
}

/** Runs the schema declarations of a TypeScript or JavaScript source, and nothing else of it, with the real Zod. */
export function readZod(source: string, limits = SANDBOX_LIMITS): Promise<CodeReading> {
  return readCode(source, (text) => read(text, limits));
}

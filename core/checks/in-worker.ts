import type Jsonata from 'jsonata';
import type { Node } from './syntax.ts';

export type Task = { expression: string; answers: string[] };
/** What each node gave, by its serial. A list or an object is given as its size. */
export type Trace = Map<number, string | number | boolean | null | undefined | { size: number }>;
export type Evaluation = true | { type?: string; thrown?: string; trace: Trace };
/** A task without answers gets the tree. Any other may get fewer evaluations than it has answers, but at least one. */
export type Report = { tree?: Node; syntaxError?: string; evaluations: Evaluation[]; ms: number };

/** This function's text is the worker's code, so it can use nothing else of this file. */
export async function perform(jsonata: typeof Jsonata, { expression, answers }: Task): Promise<Report> {
  const SLICE_MS = 20;
  const MAX_TEXT = 200;
  const started = Date.now();
  const reasonOf = (error: unknown): string => String((error as Error).message).slice(0, MAX_TEXT);
  const options = { stack: 2000, sequence: 1_000_000 };
  let plain: Jsonata.Expression;
  try {
    plain = jsonata(expression, options);
  } catch (error) {
    return { syntaxError: reasonOf(error), evaluations: [], ms: 0 };
  }

  const traced = jsonata(expression, options);
  const filters = new Set<Node>();
  let count = 0;
  const number = (node: unknown): void => {
    if (typeof node !== 'object' || node === null || 'serial' in node) return;
    Object.assign(node, { serial: count++ });
    if ('type' in node && node.type === 'filter' && 'expr' in node) filters.add(node.expr as Node);
    Object.values(node).forEach(number);
  };
  number(traced.ast());
  if (answers.length === 0) return { tree: traced.ast() as Node, evaluations: [], ms: 0 };

  let trace: Trace = new Map();
  // The values stay those of the first item that a filter kept.
  let isHeld = false;
  const record = (node: Node, _input: unknown, _scope: unknown, given: unknown): void => {
    // JSONata unwraps a sequence of one item, or none, only after this call.
    const value = Array.isArray(given) && 'sequence' in given && given.length < 2 ? given[0] : given;
    if (isHeld && trace.has(node.serial)) return;
    if (value instanceof Object) trace.set(node.serial, { size: Array.isArray(value) ? value.length : 1 });
    else trace.set(node.serial, typeof value === 'string' ? value.slice(0, MAX_TEXT) : (value as number));
    if (value === true && filters.has(node)) isHeld = true;
  };
  traced.assign(Symbol.for('jsonata.__evaluate_exit') as unknown as string, record);

  const evaluations: Evaluation[] = [];
  for (const answer of answers) {
    let outcome: { type?: string; thrown?: string } | undefined;
    trace = new Map();
    isHeld = false;
    try {
      const value = await plain.evaluate(JSON.parse(answer));
      if (value !== true) outcome = { type: value === null ? 'null' : Array.isArray(value) ? 'list' : typeof value };
    } catch (error) {
      outcome = { thrown: reasonOf(error) };
    }
    try {
      if (outcome && Date.now() - started < 10 * SLICE_MS) await traced.evaluate(JSON.parse(answer));
    } catch {
      // The trace holds what came before the error.
    }
    evaluations.push(outcome ? { ...outcome, trace } : true);
    if (Date.now() - started > SLICE_MS) break;
  }
  return { evaluations, ms: Date.now() - started };
}

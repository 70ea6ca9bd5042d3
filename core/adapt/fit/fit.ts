import { DEFAULT_MODEL } from '../../api/models.ts';
import type { JsonObject } from '../../json/value.ts';
import { countBudgets, WEIGHTS } from '../../rules/budgets.ts';
import { SchemaDocument } from '../../rules/document.ts';
import { fitBudgets } from '../budget.ts';
import { ChangeLog } from '../changes.ts';
import { compile } from '../compile.ts';
import { childrenOf, type Shape, unaliased } from '../shape.ts';
import type { Compiled } from '../unions.ts';
import type { Choice } from './choice.ts';
import { Chooser, type Terms } from './choose.ts';
import { Forms } from './forms.ts';
import { Place } from './place.ts';
import { Rebuilder } from './rebuild.ts';
import { FitReport, type FittedField } from './report.ts';

export type Root = { shape: Shape; use: 'output' | 'tool'; log: ChangeLog; enforced?: readonly string[] };
export type Fitted = Compiled & { fields: FittedField[] };

/** The complexity score of schemas that are sent together. */
export const scoreOf = (schemas: JsonObject[]): number =>
  countBudgets(
    schemas.map(
      (schema) => new SchemaDocument(schema, { use: 'output', strict: true, model: DEFAULT_MODEL, path: [] }),
    ),
  ).risk.score;

/** The price of one point of the score, in lost values, as powers of two. At the lowest, nothing is given up. */
const PRICES = { lowest: -12, highest: 12, halvings: 11 };
const OPTIONAL_COSTS = [0, WEIGHTS.union];
/** How many of the largest text parts are tried as typed ones, while this share of the score is unused. */
const REOPENING = { tries: 6, unused: 0.08 };

type Attempt = { choices: Choice[]; terms: Terms; loss: number; score: number };

function compileAll(roots: Root[], shapes: Shape[]): Compiled[] {
  fitBudgets(shapes, { optional: 0, unions: 0 }, { prefersNull: true });
  return roots.map(({ use, log }, index) => compile(shapes[index] as Shape, use, log));
}

const rebuild = ({ shape, enforced }: Root, choice: Choice | undefined, rebuilder: Rebuilder): Shape =>
  rebuilder.build(shape, choice as Choice, Place.root(enforced));

/** What the choices at one price come to. Only where they may be under `limit` is the schema written and scored. */
function attempt(roots: Root[], terms: Terms, price: number, limit: number): Attempt {
  const chooser = new Chooser(terms);
  const choices = roots.map(({ shape, enforced }) => chooser.choose(shape, price, Place.root(enforced)));
  const total = (key: 'cost' | 'loss'): number => choices.reduce((sum, choice) => sum + choice[key], 0);
  let score = total('cost');
  if (score < limit) {
    const shapes = roots.map((root, index) => rebuild(root, choices[index], new Rebuilder(terms.forms)));
    const unlogged = roots.map((root) => ({ ...root, log: new ChangeLog() }));
    score = Math.max(score, scoreOf(compileAll(unlogged, shapes).map(({ schema }) => schema)));
  }
  return { choices, terms, loss: total('loss'), score };
}

const better = (a: Attempt, b: Attempt, limit: number): Attempt =>
  (a.score < limit && b.score < limit ? b.loss < a.loss : b.score < a.score) ? b : a;

/** The lowest price that brings the score under the limit gives up the least. */
function search(roots: Root[], terms: Terms, limit: number): Attempt {
  let { lowest, highest } = PRICES;
  let best = attempt(roots, terms, 2 ** highest, limit);
  for (let step = 0; step < PRICES.halvings && best.score < limit; step++) {
    const middle = (lowest + highest) / 2;
    const next = attempt(roots, terms, 2 ** middle, limit);
    if (next.score < limit) highest = middle;
    else lowest = middle;
    best = better(best, next, limit);
  }
  return best;
}

function textParts(given: Shape, choice: Choice): Shape[] {
  const shape = unaliased(given);
  if (choice.way === 'text') return [shape];
  if (choice.way === 'typed')
    return childrenOf(shape).flatMap((child, at) => textParts(child, choice.parts[at] as Choice));
  if (choice.way !== 'regrouped') return [];
  return [
    ...choice.asText.map((field) => unaliased(field.shape)),
    ...[...choice.kept].flatMap(([field, each]) => textParts(field.shape, each)),
  ];
}

/** A large part may be worth its score only as a whole, which is over the limit. Opened, some of it can stay typed. */
function withLargestTextOpened(roots: Root[], { choices, terms }: Attempt, tried: Set<Shape>): Terms | undefined {
  const { forms } = terms;
  const largest = (shapes: Shape[]): Shape | undefined =>
    shapes.filter((shape) => childrenOf(shape).length > 0).sort((a, b) => forms.of(b).values - forms.of(a).values)[0];
  let next = largest(
    roots
      .flatMap(({ shape }, index) => textParts(shape, choices[index] as Choice))
      .filter((shape) => !tried.has(shape)),
  );
  if (!next) return undefined;
  tried.add(next);
  const opened = new Set(terms.opened);
  for (; next; next = next.kind === 'object' ? undefined : largest(childrenOf(next).map(unaliased))) opened.add(next);
  return { ...terms, opened };
}

function bestAttempt(roots: Root[], limit: number): Attempt {
  const forms = new Forms();
  const objects = new Set(roots.map(({ shape }) => unaliased(shape)).filter(({ kind }) => kind === 'object'));
  const searches = OPTIONAL_COSTS.map((optionalCost) =>
    search(roots, { forms, optionalCost, roots: objects, opened: new Set() }, limit),
  );
  let best = searches.reduce((a, b) => better(a, b, limit));
  let last = best;
  const tried = new Set<Shape>();
  for (let tries = 0; tries < REOPENING.tries && best.score < limit * (1 - REOPENING.unused); tries++) {
    const terms = withLargestTextOpened(roots, last, tried);
    if (!terms) break;
    const next = search(roots, terms, limit);
    if (next.score < limit) last = next;
    best = better(best, next, limit);
  }
  return best;
}

/** Writes the schemas of one request with a score under `limit`, or else with the lowest that it can reach. */
export function fit(roots: Root[], limit: number): Fitted[] {
  const { choices, terms } = bestAttempt(roots, limit);
  const logs = roots.map(() => new ChangeLog());
  const reports = logs.map((log) => new FitReport(log));
  const shapes = roots.map((root, index) => rebuild(root, choices[index], new Rebuilder(terms.forms, reports[index])));
  for (const [index, { log }] of roots.entries()) {
    log.drop((reports[index] as FitReport).outdatedTest());
    for (const { pointer, cost, message } of logs[index]?.changes ?? []) log.add(pointer, cost, message);
  }
  return compileAll(roots, shapes).map((compiled, index) => ({ ...compiled, fields: reports[index]?.fields ?? [] }));
}

import { WEIGHTS } from '../rules/budgets.ts';
import { walk } from '../schema/walk.ts';
import { type ReadSchema, readSchemas, sentText } from './adapted.ts';
import type { Draft } from './draft.ts';
import { MAX_FIT_CALLS, nextFit, withFit } from './fit.ts';
import { fitFields, sumOf, type Tally } from './fit-fields.ts';
import { ownScore } from './fit-findings.ts';

/** One call of "Fit and run again". `properties` is what the simulator's ceiling counts. */
export type FitStep = { level: number; score: number; tally: Tally; properties: number };
export type FitPlan = { score: number; steps: FitStep[] };

const requestOf = (schemas: ReadSchema[]): string => JSON.stringify(schemas.map(sentText));

/**
 * The levels to try after `draft` was refused as too complex, loosest first, each with a request of its own. Refused
 * calls are not billed, so trying them in turn pays for one call and keeps the loosest that is accepted.
 */
export function planFit(draft: Draft): FitPlan {
  const refused = readSchemas(draft);
  const plan: FitPlan = { score: ownScore(refused), steps: [] };
  const requests = new Set([requestOf(refused)]);

  function add(level: number, under: number): boolean {
    const schemas = readSchemas(withFit(draft, level));
    const score = ownScore(schemas);
    if (score >= under || requests.has(requestOf(schemas))) return false;
    requests.add(requestOf(schemas));
    const adaptations = schemas.flatMap(({ adaptation }) => adaptation ?? []);
    const properties = adaptations.flatMap(({ schema }) => walk(schema)).filter(({ isProperty }) => isProperty).length;
    plan.steps.push({ level, score, properties, tally: sumOf(adaptations.map((each) => fitFields(each).tally)) });
    return true;
  }

  // Under that score the cause may be a crowded object, which Adapt spreads out with nothing given up.
  if (!draft.adapt && plan.score < WEIGHTS.lowestRefused) add(WEIGHTS.lowestRefused, Number.POSITIVE_INFINITY);
  while (plan.steps.length < MAX_FIT_CALLS) {
    const score = Math.min(plan.score, ...plan.steps.map((step) => step.score));
    if (!add(nextFit(score, MAX_FIT_CALLS - plan.steps.length), score)) break;
  }
  return plan;
}

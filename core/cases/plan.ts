import type { Target } from '../api/endpoint.ts';
import type { Draft } from '../draft/draft.ts';
import { cannedResult, fileNameIn, placeholdersIn, tableProblem } from '../draft/placeholders.ts';
import { LIMITS } from '../limits.ts';
import { pluralize } from '../wording.ts';
import { costOf, variantDrafts, variantLetter } from './batch.ts';
import { type CachePlan, planCaching, type VariantCaching } from './cache-plan.ts';
import { sharedPrefix } from './cache-prefix.ts';
import { tableCaution, toolChoiceCaution } from './cautions.ts';
import { expectationProblem, expectedTools } from './expected.ts';
import { expectedColumnTest } from './headers.ts';
import { type Calibration, calibrate, type Measurement } from './measured.ts';
import { firstRequest, inputGuesser, outputGuess, textTokens } from './token-guess.ts';

/** In US dollars. The simulator is free, so it has none unless one is set. */
export const defaultSpendingLimit = (target: Target): number => (target === 'simulator' ? Number.POSITIVE_INFINITY : 5);

export type ReadyPlan = {
  calls: number;
  /** An estimate in US dollars, which counts on no cache hits. */
  cost: number;
  /** Where cases can go on, each of `calls` begins one, of this many turns on average. */
  turns?: number;
  /** The real calls that the estimate rests on, and the letters of the variants for which it is a guess. */
  measured?: { calls: number; isEdited: boolean; guessed: string[] };
  caching: CachePlan;
  caution?: string;
  problem?: undefined;
};
export type BatchPlan = ReadyPlan | { problem: string };

export type PlanOptions = { asJob?: boolean; measurements?: Measurement[] };

/** How many calls a case is taken to make, unless its row says. */
const USUAL_TOOL_CALLS = 2;
const NO_RESULTS: number[] = [];

export const turnsNote = (turns: number): string =>
  `That assumes ${Number(turns.toFixed(1))} turns per case; the maximum is ${LIMITS.turns}.`;

/** The size in tokens of each canned result that a case is likely to be sent. */
function likelyResults(draft: Draft, row: number, expected: string[] | undefined): number[] {
  const canned = draft.tools.filter(({ result }) => result !== undefined).map(({ name }) => name);
  const ofRow = { ...draft, cases: draft.cases && { ...draft.cases, selected: row } };
  const names = (expected ?? canned.slice(0, USUAL_TOOL_CALLS)).slice(0, LIMITS.turns - 1);
  const last = names.findIndex((name) => !canned.includes(name));
  return names.slice(0, last < 0 ? undefined : last).map((name) => textTokens(cannedResult(ofRow, name)?.length ?? 0));
}

function caseProblem(draft: Draft): string | undefined {
  const { cases } = draft;
  if (!cases) return undefined;
  const used =
    !cases.columns.every(expectedColumnTest(draft)) &&
    (placeholdersIn(draft).length > 0 || cases.rows.some((row) => fileNameIn(cases, row)));
  if (!used && cases.rows.length > 1)
    return 'No prompt has a `{{placeholder}}` and no case has a file, so every case would send the same request.';
  return expectationProblem(draft);
}

/** What running all of a draft's cases takes, or why it cannot be done. No call is made. */
export function planBatch(draft: Draft, target: Target, { asJob, measurements = [] }: PlanOptions = {}): BatchPlan {
  const problem = tableProblem(draft) ?? caseProblem(draft);
  if (problem) return { problem };
  const { cases, repeats = 1 } = draft;
  const variants = variantDrafts(draft);
  const expected = draft.tools.length > 0 ? expectedTools(draft) : [];
  const canGoOn = draft.tools.some(({ result }) => result !== undefined);
  const results = Array.from({ length: cases?.rows.length ?? 1 }, (_, row) =>
    canGoOn ? likelyResults(draft, row, expected[row]) : NO_RESULTS,
  );
  const calibrations = variants.map((variant) => calibrate(variant, measurements));
  const caching: VariantCaching[] = [];
  let cost = 0;
  for (const [index, variant] of variants.entries()) {
    const prepared = firstRequest(variant, target);
    if (prepared.blocked)
      return { problem: `${variants.length > 1 ? `Variant ${variantLetter(index)}: ` : ''}${prepared.blocked.reason}` };
    const guess = inputGuesser(variant, prepared.request);
    const calibration = calibrations[index];
    const corrected = calibration?.input ?? ((tokens: number): number => tokens);
    const output = Math.min(calibration?.output ?? outputGuess(variant), variant.settings.max_tokens);
    const price = (input: number, cacheRead = 0, cacheWrite = 0): number =>
      costOf({ input, output, cacheRead, cacheWrite }, variant, target, { asJob });
    const guessed = sharedPrefix(variant);
    const cached = guessed.tokens > 0 ? calibration?.cached : undefined;
    const shared = cached || corrected(guessed.tokens);
    const first = corrected(guess(0));
    // The first call writes what the others read.
    let saving = price(first, shared) - price(first, 0, shared);
    for (const [row, canned] of results.entries()) {
      let input = guess(row);
      // Each turn sends all the earlier ones again.
      for (const result of [...canned, 0]) {
        const plain = price(corrected(input));
        cost += repeats * plain;
        saving += repeats * (plain - price(corrected(input), shared));
        input += output + result;
      }
    }
    caching.push({ draft: variant, prefix: { ...guessed, tokens: shared, wasCached: Boolean(cached) }, saving });
  }
  const turns = canGoOn ? 1 + results.flat().length / results.length : undefined;
  const caution = [tableCaution(draft), toolChoiceCaution(draft, expected)].filter(Boolean).join(' ') || undefined;
  const calls = results.length * variants.length * repeats;
  return { calls, cost, turns, measured: basisOf(calibrations), caching: planCaching(caching), caution };
}

function basisOf(calibrations: (Calibration | undefined)[]): ReadyPlan['measured'] {
  const known = calibrations.filter((calibration) => calibration !== undefined);
  if (known.length === 0) return undefined;
  return {
    calls: Math.min(...known.map(({ calls }) => calls)),
    isEdited: known.some(({ isEdited }) => isEdited),
    guessed: calibrations.flatMap((calibration, index) => (calibration ? [] : [variantLetter(index)])),
  };
}

/** What an estimate rests on, as the end of a sentence about it. */
export function estimateBasis({ measured }: ReadyPlan): string {
  if (!measured) return 'guessed from the prompt’s length';
  const { calls, isEdited, guessed } = measured;
  const source = `from ${pluralize(calls, 'measured call')}${isEdited ? ' of an earlier version' : ''}`;
  return guessed.length > 0 ? `${source}, but a guess for ${guessed.join(' and ')}` : source;
}

/** What a terminal should say about caching before a batch. Nothing, if it is off and would not help. */
export const cachingNotes = ({ caching }: ReadyPlan): string[] =>
  caching.tone === 'hint' ? [] : [caching.text, ...caching.notes, ...caching.warnings];

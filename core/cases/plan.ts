import type { Target } from '../api/endpoint.ts';
import { PDF_TYPE } from '../api/files.ts';
import { findModel } from '../api/models.ts';
import type { Draft } from '../draft/draft.ts';
import {
  cannedResult,
  columnIndex,
  fileNamed,
  fileNameIn,
  placeholdersIn,
  tableProblem,
  withRow,
} from '../draft/placeholders.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { LIMITS } from '../limits.ts';
import { costOf, jobsOf, variantDrafts, variantLetter } from './batch.ts';
import { tableCaution, toolChoiceCaution } from './cautions.ts';
import { expectedTools, readExpectations } from './expected.ts';
import { expectedColumnTest } from './headers.ts';

/** In US dollars. The simulator is free, so it has none unless one is set. */
export const defaultSpendingLimit = (target: Target): number => (target === 'simulator' ? Number.POSITIVE_INFINITY : 5);

/** `cost` is an estimate in US dollars. Where cases can go on, each of `calls` begins one, of `turns` turns on average. */
export type BatchPlan =
  { calls: number; cost: number; turns?: number; caution?: string; problem?: undefined } | { problem: string };

/** Rough sizes in tokens, for the estimate alone. */
const GUESS = { characters: 3.5, formatPrompt: 300, answer: 300, thinking: 500, image: 1600, pdfBytes: 25 };
/** How many calls a case is taken to make, unless its row says. */
const USUAL_TOOL_CALLS = 2;

export const turnsNote = (turns: number): string =>
  `That assumes ${Number(turns.toFixed(1))} turns a case, and one can take ${LIMITS.turns}.`;

/** The size in tokens of each canned result that a case is likely to be sent. */
function likelyResults(draft: Draft, row: number, expected: string[] | undefined): number[] {
  const canned = draft.tools.filter(({ result }) => result !== undefined).map(({ name }) => name);
  const ofRow = { ...draft, cases: draft.cases && { ...draft.cases, selected: row } };
  const names = (expected ?? canned.slice(0, USUAL_TOOL_CALLS)).slice(0, LIMITS.turns - 1);
  const last = names.findIndex((name) => !canned.includes(name));
  return names
    .slice(0, last < 0 ? undefined : last)
    .map((name) => (cannedResult(ofRow, name)?.length ?? 0) / GUESS.characters);
}

function caseProblem(draft: Draft): string | undefined {
  const { cases } = draft;
  if (!cases) return undefined;
  const used =
    !cases.columns.every(expectedColumnTest(draft)) &&
    (placeholdersIn(draft).length > 0 || cases.rows.some((row) => fileNameIn(cases, row)));
  if (!used && cases.rows.length > 1)
    return 'No prompt has a `{{placeholder}}` and no case has a file, so every case would send the same request.';
  return readExpectations(draft).problems[0];
}

/** What running all of a draft's cases takes, or why it cannot be done. No call is made. */
export function planBatch(draft: Draft, target: Target): BatchPlan {
  const problem = tableProblem(draft) ?? caseProblem(draft);
  if (problem) return { problem };
  const { cases, repeats = 1 } = draft;
  const variants = variantDrafts(draft);
  const expected = draft.tools.length > 0 ? expectedTools(draft) : [];
  const results = (cases?.rows ?? [[]]).map((_, row) => likelyResults(draft, row, expected[row]));
  let cost = 0;
  for (const [index, variant] of variants.entries()) {
    const prepared = prepareRequest(withRow(variant, 0), target);
    if (prepared.blocked)
      return { problem: `${variants.length > 1 ? `Variant ${variantLetter(index)}: ` : ''}${prepared.blocked.reason}` };
    const used = cases
      ? placeholdersIn({ ...variant, variants: [], tools: [] }).map((name) => columnIndex(cases, name))
      : [];
    const length = (row: string[] = []): number => used.reduce((sum, column) => sum + (row[column]?.length ?? 0), 0);
    const fixed = prepared.request.replace(/\s+/g, ' ').length - length(cases?.rows[0]);
    const thinks = variant.settings.thinking
      ? variant.settings.thinking.type !== 'disabled'
      : findModel(variant.model)?.thinksByDefault;
    const output = Math.min(GUESS.answer + (thinks ? GUESS.thinking : 0), variant.settings.max_tokens);
    for (const [at, row] of (cases?.rows ?? [[]]).entries()) {
      const file = cases && fileNamed(cases, fileNameIn(cases, row));
      const attached = !file
        ? 0
        : file.mediaType === PDF_TYPE
          ? Math.max(file.size / GUESS.pdfBytes, GUESS.image)
          : GUESS.image;
      let input = (fixed + length(row)) / GUESS.characters + GUESS.formatPrompt + attached;
      // Each turn sends all the earlier ones again.
      for (const result of [...(results[at] ?? []), 0]) {
        cost += repeats * costOf({ input, output, cacheRead: 0, cacheWrite: 0 }, variant, target);
        input += output + result;
      }
    }
  }
  const canGoOn = draft.tools.some(({ result }) => result !== undefined);
  const turns = canGoOn ? 1 + results.flat().length / results.length : undefined;
  const caution = [tableCaution(draft), toolChoiceCaution(draft, expected)].filter(Boolean).join(' ') || undefined;
  return { calls: jobsOf(draft).length, cost, turns, caution };
}

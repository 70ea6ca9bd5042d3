import { findModel } from '../api/models.ts';
import { type Batch, batchVariantName, gotNoAnswer, variantDrafts, variantLetter } from '../cases/batch.ts';
import type { Line } from '../cases/line.ts';
import { allAtOnce, mapInSteps, type Steps } from '../cases/steps.ts';
import type { Draft } from '../draft/draft.ts';
import { chooseExamples } from './examples.ts';
import { weakestFields } from './fields.ts';
import { derivedNoun } from './noun.ts';
import type { Report } from './report.ts';
import { compareWith, judgeCases, tallyCases } from './tally.ts';

/** What the author words, and can change without the batch being counted again. */
export type Wording = Pick<Report, 'title' | 'noun' | 'note' | 'volume'>;
export type Figures = Omit<Report, keyof Wording | 'prices'>;

export const wordingOf = (draft: Draft): Wording => ({
  title: draft.title,
  noun: draft.report?.noun?.trim() || derivedNoun(draft),
  note: draft.report?.note?.trim() || undefined,
  volume: draft.monthlyVolume,
});

/** The draft itself unless the author chose another. Taking the best would flatter the result. */
export const headlineVariant = (sent: Draft, { report }: Draft): number =>
  1 + (sent.variants ?? []).findIndex((_, index) => variantLetter(index + 1) === report?.variant?.trim().toUpperCase());

function originOf({ sample, target, results }: Batch): Report['origin'] {
  if (sample) return 'sample';
  return target === 'simulator' || results.some(({ simulated }) => simulated) ? 'simulated' : 'model';
}

/** `lines` are the batch's results in case order, as scored with `checks`. */
export function* figureSteps(batch: Batch, lines: Line[], checks: { name: string }[], variant: number): Steps<Figures> {
  const { draft, at } = batch;
  const size = { cases: draft.cases?.rows.length ?? 1, repeats: draft.repeats ?? 1 };
  const variants = variantDrafts(draft);
  const judged = yield* mapInSteps(variants, (_, index) =>
    judgeCases(lines.filter(({ result }) => result.variant === index)),
  );
  const own = judged[variant] ?? judgeCases([]);
  const counts = yield* mapInSteps(judged, (cases) => tallyCases(cases, size));
  const versus = yield* mapInSteps(judged, (cases, index) => (index === variant ? undefined : compareWith(cases, own)));
  const scored = [...own.values()].filter(({ verdict }) => verdict !== 'pending' && verdict !== 'no-answer');
  const fields = weakestFields(
    variants[variant] ?? draft,
    checks.map(({ name }) => name),
    scored,
  );
  yield;
  return {
    ...size,
    at,
    origin: originOf(batch),
    variant,
    tallies: counts.map((tally, index) => ({ name: batchVariantName(batch, index), ...tally, versus: versus[index] })),
    ...fields,
    examples: chooseExamples(draft, variant, scored),
  };
}

export const figuresOf = (...inputs: Parameters<typeof figureSteps>): Figures => allAtOnce(figureSteps(...inputs));

/** For a snapshot that holds no report: what its calls cost at the time, which takes none of the forecast's code. */
export function paidPrices({ draft, results }: Batch): Report['prices'] {
  return variantDrafts(draft).map(({ model }, index) => {
    const answered = results.filter((result) => result.variant === index && !gotNoAnswer(result));
    const perCase = answered.reduce((sum, { cost }) => sum + cost, 0) / answered.length;
    return findModel(model) && perCase > 0
      ? { perCase, monthly: draft.monthlyVolume && perCase * draft.monthlyVolume }
      : null;
  });
}

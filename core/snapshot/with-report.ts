import { type Batch, variantAlone } from '../cases/batch.ts';
import { caseRates } from '../cases/forecast.ts';
import { inCaseOrder, Scorer } from '../cases/scorer.ts';
import type { Draft } from '../draft/draft.ts';
import { columnIndex, FILE_COLUMN, fileNamed, fileNameIn, placeholdersIn } from '../draft/placeholders.ts';
import { figuresOf, headlineVariant, wordingOf } from '../report/build.ts';
import { withoutScoring } from '../report/examples.ts';
import { forecastPrices } from '../report/prices.ts';
import type { Report } from '../report/report.ts';

/** Made from the batch as it is `shared`, so that it holds no part that was left out. Only the prices need the `whole`. */
export function sharedReport(shared: Batch, whole: Batch, present: Draft): Report {
  const scorer = new Scorer(shared.draft);
  const lines = shared.results.toSorted(inCaseOrder).map(scorer.lineOf);
  return {
    ...figuresOf(shared, lines, scorer.checks, headlineVariant(shared.draft, present)),
    ...wordingOf(present),
    prices: forecastPrices(caseRates(whole), present.monthlyVolume),
  };
}

/** The draft that a report's reader can try: the headline's variant, with only the inputs of the examples as its cases. */
export function draftOfReport(sent: Draft, { title, variant, examples }: Report): Draft {
  const draft = { ...withoutScoring(variantAlone(sent, variant)), title, repeats: undefined };
  const { cases } = draft;
  if (!cases || examples.length === 0) return { ...draft, cases: undefined };
  const used = new Set([FILE_COLUMN, ...placeholdersIn(draft)].map((name) => columnIndex(cases, name)));
  const inputsOf = (cells: string[]): string[] => cells.filter((_, index) => used.has(index));
  const rows = examples.map(({ row }) => cases.rows[row] ?? []);
  const files = new Set(rows.flatMap((row) => fileNamed(cases, fileNameIn(cases, row)) ?? []));
  return {
    ...draft,
    cases: { columns: inputsOf(cases.columns), rows: rows.map(inputsOf), files: [...files], selected: 0 },
  };
}

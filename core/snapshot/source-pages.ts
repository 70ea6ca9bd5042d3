import { jobDraft, variantDrafts } from '../cases/batch.ts';
import { inCaseOrder } from '../cases/scorer.ts';
import { answerOf, pdfsOf } from '../cases/sources.ts';
import type { Draft } from '../draft/draft.ts';
import type { Range } from '../json/tree.ts';
import { inputParts } from '../sources/input.ts';
import { type PdfText, traceAnswers } from '../sources/trace.ts';
import type { Snapshot } from './snapshot.ts';

export type Slide = { draft: Draft; answers: { json: string; tool?: string }[] };

/** Each input that the viewer can show, with its answers: the report's examples, the runs, and then the cases in order. */
export function* slidesOf({ draft, runs, batch, report }: Snapshot): Generator<Slide> {
  if (runs.length === 0 && !batch && !report) yield { draft, answers: [] };
  for (const { draft, result } of report?.examples ?? []) {
    const { json, tool, toolCalls = [] } = result;
    const calls = toolCalls.map((call) => ({ json: call.json, tool: call.name }));
    yield { draft, answers: json === undefined ? calls : [{ json, tool }, ...calls] };
  }
  for (const { draft, diagnosis } of runs) {
    const { output, calls = [] } = diagnosis;
    const answers = calls.map(({ json, name }) => ({ json, tool: name }));
    yield { draft, answers: output ? [{ json: output.json }, ...answers] : answers };
  }
  if (!batch) return;
  const variants = variantDrafts(batch.draft);
  for (const result of batch.results.toSorted(inCaseOrder)) {
    const draft = jobDraft(variants, result);
    const answer = answerOf(draft, result);
    yield { draft, answers: answer ? [answer] : [] };
  }
}

/** A page of a PDF with the places on it. It is shown if it holds a value's likeliest place. */
export type SourcePage = { hash: string; page: number; ranges: Range[]; isShown: boolean };

/** A PDF that is the likeliest source of nothing is shown by its first page. */
export function sourcePages({ draft, answers }: Slide, pdfTexts: ReadonlyMap<string, PdfText>): SourcePage[] {
  const parts = inputParts(draft);
  const pages = new Map<string, SourcePage>();
  const pageAt = (hash: string, page: number): SourcePage => {
    const known = pages.get(`${hash}/${page}`) ?? { hash, page, ranges: [], isShown: false };
    pages.set(`${hash}/${page}`, known);
    return known;
  };
  for (const { places, chosen, status } of traceAnswers(draft, answers, pdfTexts).answers.flat())
    for (const [index, { part, page, start, end }] of places.entries()) {
      const source = parts[part];
      if (source?.kind !== 'file' || page === undefined) continue;
      const found = pageAt(source.file.hash, page);
      found.ranges.push({ start, end });
      found.isShown ||= index === chosen && (status === 'found' || status === 'close');
    }
  for (const { hash } of pdfsOf(draft))
    if (![...pages.values()].some((each) => each.hash === hash && each.isShown)) pageAt(hash, 0).isShown = true;
  return [...pages.values()];
}

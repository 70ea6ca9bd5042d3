import type { CaseSources } from '../cases/source-figures.ts';
import { type AnsweredCase, traceCase } from '../cases/sources.ts';
import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { toPath, valueAt } from '../json/pointer.ts';
import { type PdfText, type Trace, traceAnswers } from '../sources/trace.ts';
import { STAND_INS } from './secrets.ts';

type PdfTexts = ReadonlyMap<string, PdfText>;

/** A redacted value is not what the model wrote, so failing to find it says nothing. */
function redactedIn(json: string): (pointer: string) => boolean {
  const holdsStandIn = (text: unknown): boolean =>
    typeof text === 'string' && STAND_INS.some((word) => text.includes(word));
  const root = holdsStandIn(json) ? readJson(json) : undefined;
  return (pointer) => holdsStandIn(valueAt(root, toPath(pointer)));
}

/** `traceAnswers` for answers that come from a snapshot. */
export function traceShared(draft: Draft, answers: { json: string; tool?: string }[], pdfTexts: PdfTexts): Trace {
  const trace = traceAnswers(draft, answers, pdfTexts);
  for (const [index, { json }] of answers.entries()) {
    const isRedacted = redactedIn(json);
    for (const value of trace.answers[index] ?? [])
      if (['close', 'missing'].includes(value.status) && isRedacted(value.pointer)) value.status = 'unknown';
  }
  return trace;
}

export const traceSharedCases = (cases: AnsweredCase[], pdfTexts: PdfTexts): CaseSources[] =>
  cases.map((each) => {
    const sources = traceCase(each, pdfTexts);
    if (!sources.isSearched) return sources;
    const isRedacted = redactedIn(each.answer.json);
    return { ...sources, notFound: sources.notFound.filter(({ pointer }) => !isRedacted(pointer)) };
  });

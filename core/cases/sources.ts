import { PDF_TYPE } from '../api/files.ts';
import type { Draft, FileRef } from '../draft/draft.ts';
import { fillPlaceholders } from '../draft/placeholders.ts';
import { readJson } from '../json/parse.ts';
import { entriesOf, isObject } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import { inputParts } from '../sources/input.ts';
import { type PdfText, type Trace, traceAnswers, unsourced } from '../sources/trace.ts';
import type { CaseResult } from './batch.ts';
import type { CaseSources } from './source-figures.ts';

type Answer = { json: string; tool?: string };

/** An answer, with the draft of its own row and variant. */
export type AnsweredCase = { draft: Draft; answer: Answer };

/** The first release did not store the name of the tool. It is taken to be the one whose keys differ least. */
function likeliestTool({ tools }: Draft, json: string): string | undefined {
  const value = readJson(json);
  const given = new Set(isObject(value) ? entriesOf(value).map(([key]) => key) : []);
  const fits = tools.map(({ schema }) => {
    const { keys } = Described.of(readJson(schema));
    return keys.filter((key) => given.has(key)).length - keys.length / (keys.length + 1);
  });
  return tools[fits.indexOf(Math.max(...fits))]?.name;
}

export function answerOf(draft: Draft, { json, tool, stopReason }: CaseResult): Answer | undefined {
  if (json === undefined) return undefined;
  const isCall = stopReason === 'tool_use' || !draft.output.enabled;
  return { json, tool: tool ?? (isCall ? likeliestTool(draft, json) : undefined) };
}

export const pdfsOf = (draft: Draft): FileRef[] =>
  fillPlaceholders(draft).messages.flatMap(({ files }) => files.filter(({ mediaType }) => mediaType === PDF_TYPE));

function whyUnsearched(draft: Draft, { unsearched: [first] }: Trace): string | undefined {
  const part = first && inputParts(draft)[first.part];
  return first && `${part?.kind === 'file' ? part.file.name : 'An attachment'}: ${first.reason}`;
}

/** Every field is searched, so that switching one off or on needs no second search. */
export function traceCase({ draft, answer }: AnsweredCase, pdfTexts: ReadonlyMap<string, PdfText>): CaseSources {
  const trace = traceAnswers({ ...draft, sourcesOff: undefined }, [answer], pdfTexts);
  const pointers = unsourced(trace, 0);
  if (!pointers) return { isSearched: false, reason: whyUnsearched(draft, trace) };
  const values = trace.answers[0] ?? [];
  const isNotFound = new Set(pointers);
  const found = new Map<string, number>();
  for (const { field, status } of values) if (status === 'found') found.set(field, (found.get(field) ?? 0) + 1);
  const notFound = values.flatMap(({ pointer, field }) => (isNotFound.has(pointer) ? [{ pointer, field }] : []));
  return { isSearched: true, found, notFound };
}

export const traceCases = (cases: AnsweredCase[], pdfTexts: ReadonlyMap<string, PdfText>): CaseSources[] =>
  cases.map((each) => traceCase(each, pdfTexts));

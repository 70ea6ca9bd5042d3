import { PDF_TYPE } from '../api/files.ts';
import type { Draft } from '../draft/draft.ts';
import { parseJson } from '../json/parse.ts';
import { fieldOf, toPath, toPointer, valueAt } from '../json/pointer.ts';
import type { Range } from '../json/tree.ts';
import type { Derivation } from './derived.ts';
import { type Source, sourcesOf } from './find.ts';
import { type InputPart, inputParts } from './input.ts';
import { firstFrom, isConfirmed } from './occurrence.ts';
import { rootFieldOfText } from './values.ts';

export type PdfText = { pages: string[]; hasScannedPages: boolean } | { error: string };

/** Offsets into the text of one of `inputParts`, or of its page, counted from 0. */
export type Place = { part: number; page?: number; start: number; end: number };

/** `derived` is plainly no quotation, `off` was switched off, and `unknown` may be in a part that has no text. */
export type ValueStatus = 'found' | 'close' | 'missing' | 'derived' | 'off' | 'unknown';

export type TracedValue = {
  pointer: string;
  /** As a draft's `sourcesOff` names it. */
  field: string;
  status: ValueStatus;
  match: Source['match'];
  derivation?: Derivation;
  places: Place[];
  /** The index of the likeliest place, and the text there. */
  chosen: number;
  quote?: string;
};

export type Trace = { answers: TracedValue[][]; hasText: boolean; unsearched: { part: number; reason: string }[] };

type Piece = Omit<Place, 'end'> & { text: string };

const NO_TEXT = 'It has no text to search.';
const MAX_QUOTE_LENGTH = 2000;

function read(part: InputPart, pdfTexts: ReadonlyMap<string, PdfText>): { pages: string[]; reason?: string } {
  if (part.kind === 'text') return { pages: [part.text] };
  if (part.kind === 'opaque' || part.file.mediaType !== PDF_TYPE) return { pages: [], reason: NO_TEXT };
  const pdf = pdfTexts.get(part.file.hash) ?? { error: 'Its content is not here.' };
  if ('error' in pdf) return { pages: [], reason: pdf.error };
  if (!pdf.pages.some((page) => page.trim())) return { pages: [], reason: NO_TEXT };
  return { pages: pdf.pages, reason: pdf.hasScannedPages ? 'Some of its pages have no text to search.' : undefined };
}

/** The input as one text. Instructions come last, so that of two equal places the document's is chosen. */
function joinInput(
  parts: InputPart[],
  pdfTexts: ReadonlyMap<string, PdfText>,
): Pick<Trace, 'unsearched'> & { pieces: Piece[] } {
  const rank = (part: InputPart): number => (part.kind !== 'text' ? 0 : part.role === 'system' ? 2 : 1);
  const pieces: Piece[] = [];
  const unsearched: Trace['unsearched'] = [];
  let start = 0;
  for (const [index, part] of [...parts.entries()].sort(([, a], [, b]) => rank(a) - rank(b))) {
    const { pages, reason } = read(part, pdfTexts);
    if (reason) unsearched.push({ part: index, reason });
    for (const [page, text] of pages.entries()) {
      pieces.push({ part: index, ...(part.kind === 'file' && { page }), start, text });
      start += text.length + 1;
    }
  }
  return { pieces, unsearched };
}

/** A value that runs over a page's end is marked on the page where it begins. */
function placeOf(pieces: Piece[], { start, end }: Range): Place {
  const { text, ...piece } = pieces[firstFrom(pieces, start + 1) - 1] as Piece;
  return { ...piece, start: start - piece.start, end: Math.min(end - piece.start, text.length) };
}

/** Finds the values of a run's answers in its input. An answer with a `tool` is the input of a call to that tool. */
export function traceAnswers(
  draft: Draft,
  answers: { json: string; tool?: string }[],
  pdfTexts: ReadonlyMap<string, PdfText>,
): Trace {
  const { pieces, unsearched } = joinInput(inputParts(draft), pdfTexts);
  if (draft.inputOmitted) unsearched.push({ part: -1, reason: 'The sender left out part of the input.' });
  const text = pieces.map((piece) => piece.text).join('\n');
  const hasText = pieces.length > 0;
  const off = new Set(draft.sourcesOff);

  function statusOf(source: Source, field: string): ValueStatus {
    if (off.has(field)) return 'off';
    if (isConfirmed(source)) return 'found';
    if (source.derivation) return 'derived';
    if (!hasText || unsearched.length > 0) return 'unknown';
    return source.match === 'close' ? 'close' : 'missing';
  }

  const traced = answers.map(({ json, tool }) => {
    const { root, error, openPath } = parseJson(json);
    const value = root?.value;
    // Half a value would be taken for a wrong one.
    const cutAt = error && toPointer(openPath);
    const schema = tool === undefined ? draft.output.schema : draft.tools.find(({ name }) => name === tool)?.schema;
    // An empty string says that there is no value, as null does.
    const isBlank = ({ pointer, match }: Source): boolean =>
      match === 'none' && String(valueAt(value, toPath(pointer))).trim() === '';
    return sourcesOf(value ?? null, text, rootFieldOfText(schema ?? ''))
      .filter((source) => source.pointer !== cutAt && !isBlank(source))
      .map((source): TracedValue => {
        const { pointer, match, derivation, start, end = 0 } = source;
        const field = [tool, fieldOf(pointer)].filter(Boolean).join('.');
        const ranges = source.places ?? (start === undefined ? [] : [{ start, end }]);
        return {
          pointer,
          field,
          status: statusOf(source, field),
          match,
          derivation,
          places: ranges.map((range) => placeOf(pieces, range)),
          chosen: Math.max(
            ranges.findIndex((range) => range.start === start),
            0,
          ),
          quote: start === undefined ? undefined : text.slice(start, Math.min(end, start + MAX_QUOTE_LENGTH)),
        };
      });
  });
  return { answers: traced, hasText, unsearched };
}

/** The pointers of the values that the input does not confirm. Undefined where it could not all be searched. */
export function unsourced({ answers, hasText, unsearched }: Trace, answer: number): string[] | undefined {
  if (!hasText || unsearched.length > 0) return undefined;
  return answers[answer]
    ?.filter(({ status }) => status === 'close' || status === 'missing')
    .map(({ pointer }) => pointer);
}

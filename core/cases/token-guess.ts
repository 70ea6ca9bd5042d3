import type { Target } from '../api/endpoint.ts';
import { PDF_TYPE } from '../api/files.ts';
import { findModel } from '../api/models.ts';
import type { Draft, FileRef } from '../draft/draft.ts';
import { columnIndex, fileNamed, fileNameIn, placeholdersIn, withRow } from '../draft/placeholders.ts';
import { type Prepared, prepareRequest } from '../draft/prepare.ts';

/** Rough sizes in tokens, for estimates alone. */
const GUESS = { characters: 3.5, formatPrompt: 300, answer: 300, thinking: 500, image: 1600, pdfBytes: 25 };

export const textTokens = (length: number): number => length / GUESS.characters;

export const fileTokens = ({ mediaType, size }: FileRef): number =>
  mediaType === PDF_TYPE ? Math.max(size / GUESS.pdfBytes, GUESS.image) : GUESS.image;

export function outputGuess({ settings, model }: Draft): number {
  const thinks = settings.thinking ? settings.thinking.type !== 'disabled' : findModel(model)?.thinksByDefault;
  return GUESS.answer + (thinks ? GUESS.thinking : 0);
}

/** The first row's request, without the cache marker, which the model does not read. */
export const firstRequest = (variant: Draft, target: Target): Prepared =>
  prepareRequest({ ...withRow(variant, 0), cache: undefined }, target);

/** Gives the input tokens of a row's first call. `request` comes from `firstRequest`. */
export function inputGuesser(variant: Draft, request: string): (row: number) => number {
  const { cases, messages } = variant;
  const used = cases
    ? placeholdersIn({ ...variant, variants: [], tools: [] }).map((name) => columnIndex(cases, name))
    : [];
  const length = (row: string[] = []): number => used.reduce((sum, column) => sum + (row[column]?.length ?? 0), 0);
  const fixed = request.replace(/\s+/g, ' ').length - length(cases?.rows[0]);
  const attached = messages.flatMap(({ files }) => files).reduce((sum, file) => sum + fileTokens(file), 0);
  return (at) => {
    const row = cases?.rows[at] ?? [];
    const file = cases && fileNamed(cases, fileNameIn(cases, row));
    return textTokens(fixed + length(row)) + GUESS.formatPrompt + attached + (file ? fileTokens(file) : 0);
  };
}

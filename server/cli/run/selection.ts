import { variantAlone, variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { CallOptions } from '../../../core/rules/request-context.ts';
import { UsageError } from '../../usage-error.ts';

export type Selection = CallOptions & { variant?: string; repeats?: string };

function readVariant(draft: Draft, letter: string): number {
  const letters = variantDrafts(draft).map((_, variant) => variantLetter(variant));
  const variant = letters.indexOf(letter.toUpperCase());
  if (variant < 0) throw new UsageError(`--variant must name one of the file’s variants: ${letters.join(', ')}.`);
  return variant;
}

function readRepeats(text: string): number {
  const repeats = Number(text);
  if (!Number.isInteger(repeats) || repeats < 1 || repeats > LIMITS.repeats)
    throw new UsageError(`--repeats must be a whole number from 1 to ${LIMITS.repeats}.`);
  return repeats;
}

/** The draft as the command line asks for it. `--model` also replaces the model of a chosen variant. */
export function selectedDraft(draft: Draft, { variant, repeats, model, location }: Selection): Draft {
  const chosen = variant === undefined ? draft : variantAlone(draft, readVariant(draft, variant));
  return {
    ...chosen,
    model: model ?? chosen.model,
    location: location ?? chosen.location,
    repeats: repeats === undefined ? chosen.repeats : readRepeats(repeats),
  };
}

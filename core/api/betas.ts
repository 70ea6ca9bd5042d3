import { asArray, asString, type Json } from '../json/value.ts';

export const BETA_HEADER = 'anthropic-beta';
const MAX_BETAS = 30;

/** Strict, because the name goes into a header and into exported code. */
export const isBeta = (name: string): boolean => /^[a-z0-9][a-z0-9._-]{0,99}$/i.test(name);

/** The beta that structured outputs needed at first. */
export const isObsoleteBeta = (name: string): boolean => name.startsWith('structured-outputs-');

/** The names in a header's value, or in a list of such values, each once. */
export function betasIn(value: Json | undefined): string[] {
  const texts = typeof value === 'string' ? [value] : asArray(value).flatMap((item) => asString(item) ?? []);
  return [...new Set(texts.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean))];
}

/** Why these cannot be sent as a header. */
export function betasProblem(betas: readonly string[] = []): string | undefined {
  if (betas.length > MAX_BETAS) return `A request takes at most ${MAX_BETAS} betas.`;
  const bad = betas.findIndex((name) => !isBeta(name));
  return bad < 0
    ? undefined
    : `Beta ${bad + 1} is not a name like \`task-budgets-2026-03-13\`. Use up to 100 letters, digits, \`-\`, \`_\` and \`.\`, with no quotes.`;
}

export const betaHeaders = (betas: readonly string[] = []): Record<string, string> =>
  betas.length > 0 ? { [BETA_HEADER]: betas.join(',') } : {};

import { cacheMinimum, KNOWN_MINIMUMS } from '../api/caching.ts';
import { findModel } from '../api/models.ts';
import type { Draft } from '../draft/draft.ts';
import { dollars } from '../reply/cost.ts';
import { formatNumber } from '../wording.ts';
import { variantLetter } from './batch.ts';
import { type CacheOutlook, cacheBreaker, cacheOutlook, type SharedPrefix } from './cache-prefix.ts';

/** What caching would do for a batch. */
export type CachePlan = {
  tone: 'saving' | 'hint' | 'warning';
  /** In US dollars. */
  saving: number;
  text: string;
  /** What is not cached, and could be. */
  warnings: string[];
  /** Which variants have a cache of their own. */
  notes: string[];
};

/** `saving` is what it would be if the model cached the prefix. */
export type VariantCaching = { draft: Draft; prefix: SharedPrefix; saving: number };

const ADVICE = {
  'system-placeholder': 'The system prompt has a placeholder, so none of it is cached. Move that into a message.',
  'message-placeholder':
    'Instructions in or after a message with a placeholder are not cached. Move them to the system prompt.',
  file: 'Instructions that follow a case’s file are not cached. Move them to the system prompt.',
};

/** Below this, caching would save next to nothing on any model. */
const WORTHWHILE_TOKENS = KNOWN_MINIMUMS.lowest;

const roughly = (tokens: number): string => formatNumber(Number(Math.round(tokens).toPrecision(2)));
const nameOf = (model: string): string => findModel(model)?.name ?? model;
const outlookOf = ({ prefix, draft }: VariantCaching): CacheOutlook => cacheOutlook(prefix, draft.model);
const canCache = (variant: VariantCaching): boolean => !['nothing-shared', 'under'].includes(outlookOf(variant));

/** Why a prefix is not cached, or may not be. */
function outlookNote(prefix: SharedPrefix, model: string): string | undefined {
  const shared = `The cases share about ${roughly(prefix.tokens)} tokens`;
  const minimum = `${nameOf(model)}’s minimum of ${formatNumber(cacheMinimum(model) ?? 0)}`;
  return {
    'nothing-shared': 'The cases share nothing that can be cached.',
    under: `${shared}, under ${minimum}, so nothing is cached.`,
    near: `${shared}, which may fall short of ${minimum}.`,
    unknown: `${shared}, and ${nameOf(model)}’s minimum for caching is unknown.`,
    enough: undefined,
  }[cacheOutlook(prefix, model)];
}

/** What to move so that more is cached, where that is worth doing. */
const strandedAdvice = ({ stranded }: SharedPrefix): string | undefined =>
  stranded && stranded.tokens >= WORTHWHILE_TOKENS ? ADVICE[stranded.behind] : undefined;

function variantLosses(variants: VariantCaching[]): { lost: string[]; apart: string[] } {
  const [first] = variants as [VariantCaching];
  const lost: string[] = [];
  const lettersByChange = new Map<string, string[]>();
  for (const [index, variant] of variants.entries()) {
    const letter = variantLetter(index);
    if (!canCache(variant)) {
      if (variants.some(canCache))
        lost.push(`Variant ${letter} loses the cache. ${outlookNote(variant.prefix, variant.draft.model)}`);
      continue;
    }
    const change = index > 0 && canCache(first) && cacheBreaker(first.draft, variant.draft);
    if (change) lettersByChange.set(change, [...(lettersByChange.get(change) ?? []), letter]);
  }
  const apart = [...lettersByChange].map(([change, letters]) =>
    letters.length > 1
      ? `Variants ${new Intl.ListFormat('en').format(letters)} change ${change}, so they cannot read A’s cache.`
      : `Variant ${letters[0]} changes ${change}, so it cannot read A’s cache.`,
  );
  return { lost, apart };
}

function summary(variants: VariantCaching[], saving: number): string {
  const { draft, prefix } = (variants.find(canCache) ?? variants[0]) as VariantCaching;
  const doubtful = variants.find((each) => canCache(each) && outlookOf(each) !== 'enough');
  const note = outlookNote((doubtful ?? { prefix }).prefix, (doubtful ?? { draft }).draft.model) ?? '';
  if (!variants.some(canCache)) return note;
  if (saving <= 0) return 'With so few calls, the cache write would cost more than the reads save.';
  if (doubtful) return `Caching may save up to ${dollars(saving)}. ${note}`;
  return `Caching ${draft.cache ? 'should' : 'would'} save about ${dollars(saving)}, on the ${roughly(prefix.tokens)} tokens that the cases share.`;
}

export function planCaching(variants: VariantCaching[]): CachePlan {
  const [first] = variants as [VariantCaching];
  if (first.prefix.ownMarkers === 'per-case') {
    const text =
      'The request’s own cache marker comes after what differs between cases, so every call pays for a write and none reads it. Remove it.';
    return { tone: 'warning', saving: 0, text, warnings: [], notes: [] };
  }
  if (first.prefix.ownMarkers)
    return {
      tone: 'hint',
      saving: 0,
      text: 'The request has cache markers of its own, which are kept.',
      warnings: [],
      notes: [],
    };
  const cached = variants.filter(canCache);
  const saving = cached.reduce((sum, variant) => sum + variant.saving, 0);
  const { lost, apart } = variantLosses(first.draft.cache ? variants : []);
  const warnings = [...new Set(variants.map(({ prefix }) => strandedAdvice(prefix))), ...lost].filter(
    (warning) => typeof warning === 'string',
  );
  const isWorthwhile = saving > 0 && cached.some(({ prefix }) => prefix.tokens >= WORTHWHILE_TOKENS);
  const tone = isWorthwhile ? 'saving' : first.draft.cache ? 'warning' : 'hint';
  return { tone, saving, text: summary(variants, saving), warnings, notes: apart };
}

import { cacheMinimum } from '../api/caching.ts';
import { unmarkedBody } from '../draft/body.ts';
import { type PromptBlock, splitShared, withUnlikeCase } from '../draft/cache.ts';
import type { Draft } from '../draft/draft.ts';
import { schemasOfDraft } from '../draft/schemas.ts';
import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asObject, asString, equal, type Json, type JsonObject } from '../json/value.ts';
import { fileTokens, textTokens } from './token-guess.ts';

/** What all of a draft's cases share at the start of the request. Sizes are guesses, in tokens. */
export type SharedPrefix = {
  tokens: number;
  /** Set where the API has cached it before, so that `tokens` is its count. */
  wasCached?: boolean;
  /** Whether the API counts the output schema as part of the prefix is not documented. */
  schemaTokens: number;
  /** Fixed text and files that come too late to be cached, and the first thing that differs between cases. */
  stranded?: { tokens: number; behind: 'system-placeholder' | 'message-placeholder' | 'file' };
  /** Set where the request has markers of its own: whether any of them is within the prefix. */
  ownMarkers?: 'shared' | 'per-case';
};

function split(draft: Draft): { body: JsonObject; shared: PromptBlock[]; rest: PromptBlock[] } {
  const schemas = new Map(schemasOfDraft(draft).map(({ id, text }) => [id, readJson(text)]));
  const bodyOf = (each: Draft): JsonObject => unmarkedBody(each, 'vertex', (id) => schemas.get(id) ?? null);
  const body = bodyOf(withUnlikeCase(draft));
  return { body, ...splitShared(body, bodyOf(draft)) };
}

const formatOf = (body: JsonObject): Json | undefined => asObject(body.output_config).format;

function tokensOf(blocks: PromptBlock[], { messages }: Draft): number {
  const files = messages.flatMap((message) => message.files);
  return blocks.reduce((sum, { block }) => {
    const data = asString(asObject(block.source).data);
    const file = data && files.find(({ hash }) => data.endsWith(hash));
    return sum + (file ? fileTokens(file) : textTokens((asString(block.text) ?? stringify(block)).length));
  }, 0);
}

export function sharedPrefix(draft: Draft): SharedPrefix {
  const { body, shared, rest } = split(draft);
  const [first] = rest;
  const isMarked = ({ block }: PromptBlock): boolean => Boolean(block.cache_control);
  const marksRest = body.cache_control ? rest.length > 0 : rest.some(isMarked);
  const marksShared = shared.some(isMarked) || (Boolean(body.cache_control) && rest.length === 0);
  return {
    tokens: tokensOf(shared, draft),
    schemaTokens: textTokens(stringify(formatOf(body) ?? '').length),
    stranded: first && {
      tokens: tokensOf(rest, draft),
      behind: first.key === 'system' ? 'system-placeholder' : first.block.source ? 'file' : 'message-placeholder',
    },
    ownMarkers: marksShared ? 'shared' : marksRest ? 'per-case' : undefined,
  };
}

/** `near`: too close to the model's minimum for a guess to tell. `unknown`: the minimum is. */
export type CacheOutlook = 'nothing-shared' | 'under' | 'near' | 'unknown' | 'enough';

/** How far a guessed size may be off. */
const MARGIN = 1.25;

export function cacheOutlook({ tokens, schemaTokens, wasCached }: SharedPrefix, model: string): CacheOutlook {
  const minimum = cacheMinimum(model);
  if (tokens === 0) return 'nothing-shared';
  if (wasCached) return 'enough';
  if (minimum === undefined) return 'unknown';
  if ((tokens + schemaTokens) * MARGIN < minimum) return 'under';
  return tokens < minimum * MARGIN ? 'near' : 'enough';
}

/** What in `after` keeps it from reading the cache that `before` wrote, as in “the model”. */
export function cacheBreaker(before: Draft, after: Draft): string | undefined {
  const [old, now] = [split(before), split(after)];
  if (old.shared.length === 0) return undefined;
  const differsIn = (key: string): boolean => {
    const [earlier = [], later = []] = [old, now].map(({ shared }) =>
      shared.filter((each) => each.key === key).map(({ block }) => block),
    );
    // Messages added after the cached ones still read them.
    return !equal(earlier, key === 'content' ? later.slice(0, earlier.length) : later);
  };
  const reaches = old.shared.at(-1)?.key;
  const changes: [string, boolean][] = [
    ['the model', before.model !== after.model],
    ['the tools', differsIn('tools')],
    ['the output schema', !equal(formatOf(old.body), formatOf(now.body))],
    ['the system prompt', reaches !== 'tools' && differsIn('system')],
    ['the thinking settings', !equal(old.body.thinking, now.body.thinking)],
    ['the effort', asObject(old.body.output_config).effort !== asObject(now.body.output_config).effort],
    ['the tool choice', reaches === 'content' && !equal(old.body.tool_choice, now.body.tool_choice)],
    ['the shared messages', differsIn('content')],
  ];
  return changes.find(([, isChanged]) => isChanged)?.[0];
}

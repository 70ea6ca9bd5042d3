import { createHash } from 'node:crypto';
import { CACHE_MINUTES, cacheMinimum, KNOWN_MINIMUMS } from '../../../core/api/caching.ts';
import { blocksOf } from '../../../core/draft/cache.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asObject, type Json, type JsonObject } from '../../../core/json/value.ts';
import type { ParsedRequest } from './request.ts';
import { inputTokens, tokensOf } from './tokens.ts';

export const MAX_ENTRIES = 10_000;
/** How many blocks ahead of a marker the API looks for an entry. */
const LOOKBACK = 20;

type Ttl = keyof typeof CACHE_MINUTES;
/** The request up to and including one block. `ttl` is set where that block has a marker. */
type Prefix = { key: string; tokens: number; ttl?: Ttl };

/** When each entry expires, by the digest of its prefix, the least recently used first. */
const cacheEntries = new Map<string, number>();

function keep(key: string, ttl: Ttl): void {
  cacheEntries.delete(key);
  cacheEntries.set(key, Date.now() + CACHE_MINUTES[ttl] * 60_000);
  if (cacheEntries.size > MAX_ENTRIES) cacheEntries.delete(cacheEntries.keys().next().value as string);
}

/** The prefixes that the request's markers can read or write, shortest first. */
function prefixesOf({ fields, model, schema }: ParsedRequest): Prefix[] {
  const blocks = blocksOf(fields);
  const markers = blocks.map(({ block }): Json | undefined => block.cache_control);
  if (fields.cache_control && markers.length > 0) markers[markers.length - 1] ??= fields.cache_control;
  const ofMessages = [fields.tool_choice, fields.thinking, asObject(fields.output_config).effort];
  const hash = createHash('sha256').update(stringify([model, schema]));
  const prefixes: Prefix[] = [];
  let tokens = 0;
  for (const [index, { block, holder, key }] of blocks.slice(0, markers.findLastIndex(Boolean) + 1).entries()) {
    const { cache_control: _, ...content } = block;
    hash.update(stringify([key, holder.role, key === 'content' && ofMessages, content]));
    tokens += tokensOf(content);
    if (!markers.slice(index, index + LOOKBACK + 1).some(Boolean)) continue;
    const ttl = asObject(markers[index]).ttl === '1h' ? '1h' : '5m';
    prefixes.push({ key: hash.copy().digest('base64'), tokens, ttl: markers[index] ? ttl : undefined });
  }
  return prefixes;
}

/** The input part of a reply's `usage`. It reads and writes the cache, as a real call does. */
export function inputUsage(request: ParsedRequest): JsonObject {
  const total = inputTokens(request);
  const minimum = cacheMinimum(request.model) ?? KNOWN_MINIMUMS.lowest;
  const prefixes = prefixesOf(request)
    .map((prefix) => ({ ...prefix, tokens: Math.min(prefix.tokens, total) }))
    .filter(({ tokens }) => tokens >= minimum);
  const hit = prefixes.findLast(({ key }) => (cacheEntries.get(key) ?? 0) > Date.now());
  const read = hit?.tokens ?? 0;
  if (hit) keep(hit.key, prefixes.find(({ tokens, ttl }) => ttl && tokens >= read)?.ttl ?? '5m');
  const written = { '5m': 0, '1h': 0 };
  let cached = read;
  for (const { key, tokens, ttl } of prefixes) {
    if (!ttl || tokens <= cached) continue;
    keep(key, ttl);
    written[ttl] += tokens - cached;
    cached = tokens;
  }
  return {
    input_tokens: total - cached,
    cache_creation_input_tokens: cached - read,
    cache_read_input_tokens: read,
    ...(cached > read && {
      cache_creation: { ephemeral_5m_input_tokens: written['5m'], ephemeral_1h_input_tokens: written['1h'] },
    }),
  };
}

import type { Path } from '../../json/pointer.ts';
import { asArray, asObject, type Json, type JsonObject } from '../../json/value.ts';
import { DOCUMENTED } from '../evidence.ts';
import type { RequestContext } from '../request-context.ts';
import type { Fix, RequestRule } from '../rule.ts';

const MAX_MARKERS = 4;
const TTLS = new Set<Json>(['5m', '1h']);

type BlockAt = { block: JsonObject; path: Path };

const ttlOf = ({ block }: BlockAt): Json => asObject(block.cache_control).ttl ?? '5m';
const isMarked = ({ block }: BlockAt): boolean => (block.cache_control ?? undefined) !== undefined;

/** A block ends after the blocks inside it, and text given as a string counts as one. */
function blocksAt(content: Json | undefined, path: Path): BlockAt[] {
  if (typeof content === 'string') return [{ block: { type: 'text', text: content }, path }];
  return asArray(content).flatMap((item, index) => {
    const block = asObject(item);
    return [...blocksAt(block.content, [...path, index, 'content']), { block, path: [...path, index] }];
  });
}

/** In the order in which the API builds the prompt. */
const promptOf = ({ body, messages }: RequestContext): BlockAt[] => [
  ...blocksAt(asArray(body.tools), ['tools']),
  ...blocksAt(body.system, ['system']),
  ...messages.flatMap(({ content }, index) => blocksAt(content, ['messages', index, 'content'])),
];

export const cacheMarkersOf = (request: RequestContext): BlockAt[] => promptOf(request).filter(isMarked);

function uncacheable({ block }: BlockAt): string | undefined {
  if (block.type === 'thinking' || block.type === 'redacted_thinking') return 'A thinking block';
  if (block.type === 'text' && block.text === '') return 'Empty text';
  return block.defer_loading === true ? 'A tool with `defer_loading`' : undefined;
}

const markerPath = ({ path }: BlockAt): Path => [...path, 'cache_control'];
const removal = (marker: BlockAt): Fix => ({
  title: 'Remove this cache marker',
  safe: false,
  patch: [{ path: markerPath(marker) }],
});

const marked = (ttl: string): JsonObject => ({
  type: 'text',
  text: 'Rules.',
  cache_control: { type: 'ephemeral', ttl },
});

export const cacheControl: RequestRule = {
  name: 'cache-control',
  severity: 'error',
  summary:
    'A request takes four `cache_control` markers, the automatic one at its top level included. Those for `1h` come before those for `5m`, in the order tools, system, messages. None goes on thinking, empty text or a deferred tool, and the automatic one must agree with a marker on the last block.',
  evidence: DOCUMENTED.caching,
  example: { body: { system: [marked('5m'), marked('1h')] } },
  check(request, report) {
    const prompt = promptOf(request);
    const markers = prompt.filter(isMarked);
    const automatic: BlockAt = { block: request.body, path: [] };
    const last = prompt.findLast((placed) => !uncacheable(placed));
    const onLast = last && isMarked(last) ? last : undefined;
    if (isMarked(automatic)) markers.push(automatic);

    let hasShort = false;
    markers.forEach((marker, index) => {
      const say = (message: string, severity?: 'warning'): void =>
        report({ at: markerPath(marker), severity, message, fix: removal(marker) });
      const ttl = ttlOf(marker);
      const holder = uncacheable(marker);
      const twin = marker === automatic ? onLast : undefined;
      if (holder) say(`${holder} cannot take a cache marker. Move it to another block.`);
      else if (asObject(marker.block.cache_control).type !== 'ephemeral' || !TTLS.has(ttl))
        say('The documented cache marker is `{"type": "ephemeral"}`, with a `ttl` of `5m` or `1h` if any.', 'warning');
      else if (twin && TTLS.has(ttlOf(twin)) && ttlOf(twin) !== ttl)
        say(`The automatic cache marker is for \`${ttl}\`, but the last block’s own is for \`${ttlOf(twin)}\`.`);
      else if (index >= MAX_MARKERS) {
        const counting = marker === automatic ? ', and the automatic one counts' : '';
        // Whether it counts where it only repeats the last block's marker is not documented.
        say(`This is cache marker ${index + 1}. The limit is ${MAX_MARKERS}${counting}.`, twin && 'warning');
      } else if (ttl === '1h' && hasShort)
        say('A cache marker for `1h` must come before any for `5m`, in the order tools, system, messages.');
      hasShort ||= ttl === '5m' && !holder;
    });
  },
};

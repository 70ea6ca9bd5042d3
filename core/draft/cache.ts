import { asArray, asObject, equal, getOwn, isObject, type Json, type JsonObject, setOwn } from '../json/value.ts';
import { isThinking } from './conversation.ts';
import type { Draft } from './draft.ts';

const UNLIKE = '\0';

/** The draft with a case that shares nothing with any real one. */
export function withUnlikeCase(draft: Draft): Draft {
  const { cases } = draft;
  if (!cases) return draft;
  const files = [{ name: UNLIKE, hash: UNLIKE, mediaType: '', size: 0 }];
  return { ...draft, cases: { ...cases, rows: [cases.columns.map(() => UNLIKE)], files, selected: 0 } };
}

/** A block, and the list or the text that it is part of. */
type Block = { block: JsonObject; holder: JsonObject; key: string; index: number };

const asBlocks = (content: Json | undefined): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content);

/** In the order in which the API caches them. */
function blocksOf(body: JsonObject): Block[] {
  const within = (holder: JsonObject, key: string): Block[] =>
    asBlocks(getOwn(holder, key)).map((block, index) => ({ block: asObject(block), holder, key, index }));
  const messages = asArray(body.messages).filter(isObject);
  return [...within(body, 'tools'), ...within(body, 'system'), ...messages.flatMap((each) => within(each, 'content'))];
}

const takesMarker = ({ block }: Block): boolean => !isThinking(block) && block.text !== '' && !block.defer_loading;

/** Marks the last block that `body` shares with `other`. A body with markers of its own is left as it is. */
export function markSharedBlocks(body: JsonObject, other: JsonObject): void {
  const [blocks, others] = [blocksOf(body), blocksOf(other)];
  if (body.cache_control || blocks.some(({ block }) => block.cache_control)) return;
  const differing = blocks.findIndex(({ block }, index) => !equal(block, others[index]?.block));
  const last = blocks.slice(0, differing < 0 ? undefined : differing).findLast(takesMarker);
  if (!last) return;
  const { block, holder, key, index } = last;
  setOwn(holder, key, asBlocks(holder[key]).with(index, { ...block, cache_control: { type: 'ephemeral' } }));
}

import { asArray, asObject, equal, getOwn, isObject, type Json, type JsonObject, setOwn } from '../json/value.ts';
import { isThinking } from './conversation.ts';
import type { Draft } from './draft.ts';
import { placeholdersIn } from './placeholders.ts';

const UNLIKE = '\0';

/** The draft with a case that shares nothing with any real one. With no table, placeholders stand for its values. */
export function withUnlikeCase(draft: Draft): Draft {
  const columns = draft.cases?.columns ?? placeholdersIn(draft);
  const files = draft.cases ? [{ name: UNLIKE, hash: UNLIKE, mediaType: '', size: 0 }] : [];
  return { ...draft, cases: { columns, rows: [columns.map(() => UNLIKE)], files, selected: 0 } };
}

/** A block, and the list or the text that it is part of. */
export type PromptBlock = { block: JsonObject; holder: JsonObject; key: string; index: number };

const asBlocks = (content: Json | undefined): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content);

/** In the order in which the API caches them. */
export function blocksOf(body: JsonObject): PromptBlock[] {
  const within = (holder: JsonObject, key: string): PromptBlock[] =>
    asBlocks(getOwn(holder, key)).map((block, index) => ({ block: asObject(block), holder, key, index }));
  const messages = asArray(body.messages).filter(isObject);
  return [...within(body, 'tools'), ...within(body, 'system'), ...messages.flatMap((each) => within(each, 'content'))];
}

const takesMarker = ({ block }: PromptBlock): boolean =>
  !isThinking(block) && block.text !== '' && !block.defer_loading;

/** The blocks of `body` up to the last that it shares with `other` and that can take a marker, and those after it. */
export function splitShared(body: JsonObject, other: JsonObject): { shared: PromptBlock[]; rest: PromptBlock[] } {
  const [blocks, others] = [blocksOf(body), blocksOf(other)];
  const differing = blocks.findIndex(({ block }, index) => !equal(block, others[index]?.block));
  const count = blocks.slice(0, differing < 0 ? undefined : differing).findLastIndex(takesMarker) + 1;
  return { shared: blocks.slice(0, count), rest: blocks.slice(count) };
}

/** Marks the last block that `body` shares with `other`. A body with markers of its own is left as it is. */
export function markSharedBlocks(body: JsonObject, other: JsonObject): void {
  if (body.cache_control || blocksOf(body).some(({ block }) => block.cache_control)) return;
  const last = splitShared(body, other).shared.at(-1);
  if (!last) return;
  const { block, holder, key, index } = last;
  setOwn(holder, key, asBlocks(holder[key]).with(index, { ...block, cache_control: { type: 'ephemeral' } }));
}

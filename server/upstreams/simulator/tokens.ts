import { asObject } from '../../../core/json/value.ts';
import type { ParsedRequest } from './request.ts';
import type { Block, Turn } from './turn.ts';

const CHARACTERS_PER_TOKEN = 4;
/** An image or a page is billed by its area, not by the length of its base64. */
const ATTACHMENT_TOKENS = 1500;

const tokensIn = (text: string): number => Math.ceil(text.length / CHARACTERS_PER_TOKEN);

export function tokensOf(input: unknown): number {
  let attachments = 0;
  const text = JSON.stringify(input, (key, value) => {
    if (key !== 'source' || asObject(value).type !== 'base64') return value;
    attachments++;
    return undefined;
  });
  return tokensIn(text) + attachments * ATTACHMENT_TOKENS;
}

export const inputTokens = ({ fields, schema }: ParsedRequest): number =>
  tokensOf([fields.system, fields.messages, fields.tools, schema]);

export function outputTokens(blocks: Block[]): number {
  return blocks.reduce((sum, { text }) => sum + tokensIn(text), 0);
}

/** Truncates a turn to `limit` tokens. */
export function truncate(turn: Turn, limit: number, stopReason: string): Turn {
  if (outputTokens(turn.blocks) <= limit) return turn;
  const blocks: Block[] = [];
  for (const block of turn.blocks) {
    const room = (limit - outputTokens(blocks)) * CHARACTERS_PER_TOKEN;
    // The cut may split a surrogate pair.
    if (room > 0) blocks.push({ ...block, text: block.text.slice(0, room).replace(/[\ud800-\udbff]$/, '') });
  }
  return { blocks, stopReason };
}

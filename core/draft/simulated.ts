import { stringify } from '../json/stringify.ts';
import { asArray, asObject, type Json } from '../json/value.ts';
import { extraParameters, SIMULATED_KEY } from './body.ts';
import { blocksIn } from './conversation.ts';
import type { Draft, Message } from './draft.ts';
import { patchedFields } from './patch.ts';

const isMarked = (message: Json | undefined): boolean => asObject(message)[SIMULATED_KEY] === true;

/** The text of each turn in the request that no model wrote. Messages among the extra parameters replace the draft's. */
export function simulatedTurns(draft: Draft): string[] {
  const extra = extraParameters(draft).messages;
  return extra === undefined
    ? draft.messages.filter(({ simulated }) => simulated).map(({ blocks = '', text }) => blocks + text)
    : asArray(extra)
        .filter(isMarked)
        .map((message) => stringify(message));
}

/** What is left of the reply to a removed turn: only what the user wrote or attached. */
function withoutResponse(message: Message): Message[] {
  const blocks = blocksIn(message).filter(({ type }) => type !== 'tool_result');
  const isCorrection = message.literal && !message.blocks;
  const text = isCorrection ? '' : message.text;
  if (text.trim() === '' && blocks.length === 0 && message.files.length === 0) return [];
  return [{ ...message, text, blocks: blocks.length > 0 ? stringify(blocks) : undefined }];
}

/** The tool results and corrections that answer those turns go too, as the API rejects a result without its call. */
export function withoutSimulatedTurns(draft: Draft): Draft {
  const messages = draft.messages.flatMap((message, at, all) => {
    if (message.simulated) return [];
    return message.role === 'user' && all[at - 1]?.simulated ? withoutResponse(message) : [message];
  });
  const extra = asArray(extraParameters(draft).messages);
  if (!extra.some(isMarked)) return { ...draft, messages };
  const kept = extra.filter(
    (message, at) => !isMarked(message) && !(asObject(message).role === 'user' && isMarked(extra[at - 1])),
  );
  return { ...draft, messages, extra: patchedFields(draft.extra, ['messages'], kept) };
}

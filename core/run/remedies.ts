import { extraParameters, SIMULATED_KEY } from '../draft/body.ts';
import { blocksIn, isThinking, withoutThinking } from '../draft/conversation.ts';
import type { Draft, Message } from '../draft/draft.ts';
import { patchedFields } from '../draft/patch.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, type Json } from '../json/value.ts';
import type { Action } from '../reply/diagnosis.ts';

/** The extra parameters win over the rest of a draft, so each remedy makes its change there too. */

/** Changes an extra request parameter only if the draft has it. Undefined removes it. */
function withFurther(draft: Draft, key: string, change: (value: Json) => Json | undefined): Draft {
  const value = extraParameters(draft)[key];
  return value === undefined ? draft : { ...draft, extra: patchedFields(draft.extra, [key], change(value)) };
}

function dropThinking(message: Json): Json {
  const { content } = asObject(message);
  if (!Array.isArray(content)) return message;
  return { ...asObject(message), content: content.filter((block) => !isThinking(asObject(block))) };
}

/** Applies a remedy that changes the request. Any other action returns the draft unchanged. */
export function applyRemedy(draft: Draft, action: Action): Draft {
  const { settings, messages } = draft;
  switch (action.type) {
    case 'more-tokens': {
      const { maxTokens } = action;
      return withFurther({ ...draft, settings: { ...settings, max_tokens: maxTokens } }, 'max_tokens', () => maxTokens);
    }
    case 'drop-stop-sequences':
      return withFurther(
        { ...draft, settings: { ...settings, stop_sequences: undefined } },
        'stop_sequences',
        () => undefined,
      );
    case 'drop-thinking':
      return withFurther({ ...draft, messages: withoutThinking(messages) }, 'messages', (further) =>
        asArray(further).map(dropThinking),
      );
    case 'use':
      return action.model
        ? withFurther({ ...draft, model: action.model }, 'model', () => undefined)
        : { ...draft, location: action.location ?? draft.location };
    default:
      return draft;
  }
}

/** Adds turns of blocks or of text to the conversation that was `sent`. Undefined if the draft has moved on from it. */
export function withTurns(draft: Draft, sent: Draft, turns: Message[]): Draft | undefined {
  const [further, sentFurther] = [draft, sent].map((each) => extraParameters(each).messages);
  if (stringify([further]) !== stringify([sentFurther])) return undefined;
  if (further === undefined)
    return draft.messages.at(-1)?.id === sent.messages.at(-1)?.id
      ? { ...draft, messages: [...draft.messages, ...turns] }
      : undefined;
  const added = turns.map((turn) => ({
    role: turn.role,
    content: turn.blocks ? blocksIn(turn) : turn.text,
    ...(turn.simulated && { [SIMULATED_KEY]: true }),
  }));
  return withFurther(draft, 'messages', (messages) => [...asArray(messages), ...added]);
}

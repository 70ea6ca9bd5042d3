import { expect, test } from 'vitest';
import { assistantTurn } from '../draft/conversation.ts';
import { newDraft, newMessage } from '../draft/draft.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { applyRemedy, withTurns } from './remedies.ts';

const sent = (draft) => JSON.parse(prepareRequest(draft, 'claude').request);
const draftWith = (further) =>
  newDraft({
    settings: { ...newDraft().settings, stop_sequences: ['A'] },
    extra: JSON.stringify({ metadata: { user_id: 'u' }, ...further }),
  });
const question = { role: 'user', content: 'Hi' };
const text = { type: 'text', text: 'Hello' };
const thought = { role: 'assistant', content: [{ type: 'thinking', thinking: '', signature: 's' }, text] };

test.each([
  [{ type: 'more-tokens', maxTokens: 2048 }, {}, 'max_tokens', 2048],
  [{ type: 'more-tokens', maxTokens: 2048 }, { max_tokens: 20 }, 'max_tokens', 2048],
  [{ type: 'drop-stop-sequences' }, {}, 'stop_sequences', undefined],
  [{ type: 'drop-stop-sequences' }, { stop_sequences: ['B'] }, 'stop_sequences', undefined],
  [{ type: 'use', model: 'claude-sonnet-4-6' }, { model: 'claude-x' }, 'model', 'claude-sonnet-4-6'],
  [
    { type: 'drop-thinking' },
    { messages: [question, thought] },
    'messages',
    [question, { ...thought, content: [text] }],
  ],
])('%j with the extra request parameters %j changes %s and nothing else', (action, further, key, value) => {
  const draft = draftWith(further);
  expect(sent(applyRemedy(draft, action))).toEqual({ ...sent(draft), [key]: value });
});

test.each([{}, { messages: [question] }])('turns join the conversation that was sent, once, with %j', (further) => {
  const draft = draftWith(further);
  const turns = [assistantTurn(draft, JSON.stringify([text])), newMessage('user', 'Correct it.')];
  const continued = withTurns(draft, draft, turns);
  expect(sent(continued).messages.slice(1)).toEqual([
    { role: 'assistant', content: [text] },
    { role: 'user', content: 'Correct it.' },
  ]);
  expect(withTurns(continued, draft, turns)).toBeUndefined();
});

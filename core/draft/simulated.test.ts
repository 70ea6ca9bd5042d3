import { expect, test } from 'vitest';
import { withTurns } from '../run/remedies.ts';
import { assistantTurn, resultsTurn } from './conversation.ts';
import { Draft, newDraft, newMessage } from './draft.ts';
import { prepareRequest } from './prepare.ts';
import { simulatedTurns, withoutSimulatedTurns } from './simulated.ts';

const question = { role: 'user', content: 'Question' };
const sent = (draft) => JSON.parse(prepareRequest(draft, 'vertex').request).messages;
const call = [{ type: 'tool_use', id: 'c', name: 'find', input: {} }];
const answer = [{ type: 'text', text: 'Made up' }];
const results = { ...resultsTurn([{ id: 'c', text: 'Found', isError: false }]), literal: true };
const correction = { ...newMessage('user', 'Correct it.'), literal: true };
const opening = newDraft({ messages: [newMessage('user', 'Question')] });
const turn = (blocks, simulated = true) => assistantTurn(opening, JSON.stringify(blocks), { simulated });

test.each([
  ['the messages', opening],
  ['the extra parameters', { ...opening, extra: JSON.stringify({ messages: [question] }) }],
])('in %s, the mark is stored and never sent, and replies go with their turns', (_, draft) => {
  const continued = (simulated) =>
    withTurns(draft, draft, [turn(call, simulated), results, turn(answer, simulated), correction]);
  const stored = Draft.parse(JSON.parse(JSON.stringify(continued(true))));
  expect(simulatedTurns(stored)).toHaveLength(2);
  expect(simulatedTurns(continued(false))).toEqual([]);
  expect(sent(stored)).toEqual(sent(continued(false)));
  expect(sent(withoutSimulatedTurns(stored))).toEqual([question]);
});

test('what the user typed and what a model wrote both stay', () => {
  const turns = [
    turn(call),
    { ...results, text: 'Typed' },
    turn(answer),
    newMessage('user', 'More'),
    turn(call, false),
    results,
  ];
  expect(sent(withoutSimulatedTurns(withTurns(opening, opening, turns))).slice(1)).toEqual([
    { role: 'user', content: 'Typed' },
    { role: 'user', content: 'More' },
    { role: 'assistant', content: call },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: 'Found' }] },
  ]);
});

import { expect, test } from 'vitest';
import { newDraft } from '../../../core/draft/draft.ts';
import { judge, scoreRun } from './judgement.ts';

const schema = (key) => JSON.stringify({ type: 'object', properties: { [key]: { type: 'string' } } });
const tool = (name) => ({ id: name, name, description: '', strict: true, schema: schema('id'), result: 'Done' });
const marks = { violations: [], notes: [] };
const calling = (name, id) => ({
  kind: 'tool-call',
  stopReason: 'tool_use',
  calls: [{ id: name, name, json: `{"id":"${id}"}`, ...marks }],
});
const answering = (state) => ({
  kind: 'ok',
  stopReason: 'end_turn',
  output: { json: `{"state":"${state}"}`, ...marks },
});

function toneOf(earlier, diagnosis) {
  const draft = {
    ...newDraft(),
    output: { enabled: true, schema: schema('state') },
    tools: [tool('find'), tool('cancel')],
    cases: {
      columns: ['order', 'expected.tool', 'expected.find.id', 'expected.state'],
      rows: [['A1', 'find > cancel', 'A1', 'cancelled']],
      files: [],
      selected: 0,
    },
  };
  const turns = earlier.flatMap((name) => [
    { role: 'assistant', content: [{ type: 'tool_use', name, input: { id: 'A1' } }] },
    { role: 'user', content: [{ type: 'tool_result' }] },
  ]);
  const request = JSON.stringify({ messages: [{ role: 'user', content: 'Cancel A1' }, ...turns] });
  return judge(scoreRun({ draft, request, diagnosis, reply: { status: 200, timing: {} } }, draft), 0).tone;
}

test.each([
  ['a first call that is on course', [], calling('find', 'A1'), 'hint'],
  ['a second call that is on course', ['find'], calling('cancel', 'A1'), 'hint'],
  ['the wrong tool', [], calling('cancel', 'A1'), 'error'],
  ['a wrong argument', [], calling('find', 'B2'), 'error'],
  ['the right answer after the right calls', ['find', 'cancel'], answering('cancelled'), 'good'],
  ['the right answer with a call left out', ['find'], answering('cancelled'), 'error'],
  ['a wrong answer after the right calls', ['find', 'cancel'], answering('open'), 'error'],
])('a case run turn by turn: %s', (_, earlier, diagnosis, tone) => {
  expect(toneOf(earlier, diagnosis)).toBe(tone);
});

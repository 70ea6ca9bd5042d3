import { expect, test } from 'vitest';
import { runFormwork } from '../../e2e/support/formwork.ts';
import { answerWith, eventText, messageEvents } from '../../e2e/support/replies.ts';
import { fileForTest, googleForTest, requestBody } from '../testing.ts';

test('run sends a body’s betas as the header', async () => {
  const google = await googleForTest();
  google.onCall = answerWith('Hello');
  await runFormwork(['run', await fileForTest(requestBody({ betas: ['a-1', 'b-2'] }))], { vertex: google });
  expect(google.calls[0].headers['anthropic-beta']).toBe('a-1,b-2');
  expect(JSON.parse(google.calls[0].body)).not.toHaveProperty('betas');
});

test('the spending limit counts the output of a stream that broke off', async () => {
  const google = await googleForTest();
  const answer = (content) => messageEvents([{ type: 'text', text: content }], 'end_turn');
  const broken = answer('x'.repeat(12_000)).filter(({ type }) => type !== 'message_delta' && type !== 'message_stop');
  google.onCall = (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream', 'retry-after': '0' })
      .end((google.calls.length === 1 ? broken : answer('Hello')).map(eventText).join(''));
  const request = await fileForTest(requestBody({ stream: true, messages: [{ role: 'user', content: '{{id}}' }] }));
  const table = await fileForTest('id\n1\n2\n3\n');
  const { stderr } = await runFormwork(['run', request, '--cases', table, '--max-cost', '0.03'], { vertex: google });
  expect(stderr).toContain('--max-cost');
  expect(google.calls.length).toBeLessThanOrEqual(2);
});

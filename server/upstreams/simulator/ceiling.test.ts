import { expect, test } from 'vitest';
import { diagnoseReply } from '../../../core/index.ts';
import { formworkForTest, googleForTest, post, RUN, requestBody } from '../../testing.ts';
import { output } from './testing.ts';

test('`ceiling` makes the simulator find more properties too complex, and never reaches Vertex', async () => {
  const vertex = await googleForTest();
  const app = await formworkForTest({ vertex });
  const request = requestBody(output());
  for (const [query, kind] of [
    ['ceiling=3', 'ok'],
    ['ceiling=2', 'too-complex'],
    ['ceiling=0', 'too-complex'],
    ['ceiling=-1', 'bad-request'],
    ['ceiling=', 'bad-request'],
    ['ceiling=3&target=vertex', 'bad-request'],
  ]) {
    const reply = await post(app, `${RUN}&${query}`, request);
    const exchange = { request: JSON.parse(request), status: reply.status, body: await reply.text() };
    expect(diagnoseReply(exchange).kind, query).toBe(kind);
  }
  expect(vertex.calls).toEqual([]);
});

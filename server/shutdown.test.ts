import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { fastify } from 'fastify';
import { expect, test } from 'vitest';
import { gracefulCloser } from './shutdown.ts';
import { emptySqlite, opened, SNAPSHOT, share } from './store/testing.ts';
import { formworkForTest, googleForTest, post } from './testing.ts';

const stopping = (app) => expect.poll(() => app.output.stderr, { timeout: 5000 }).toContain('Stopping');

test('on SIGTERM a reply under way is finished, and no new connection is taken', async () => {
  const vertex = await googleForTest();
  const upstream = new Promise((resolve) => {
    vertex.onCall = (_call, response) => response.writeHead(200).write('first ', () => resolve(response));
  });
  const app = await formworkForTest({ vertex });
  const reply = await post(app);
  const exit = app.signal('SIGTERM');
  await stopping(app);
  await expect.poll(() => fetch(`${app.url}/healthz`).catch(({ cause }) => cause.code)).toBe('ECONNREFUSED');
  (await upstream).end('last');
  expect(await reply.text()).toBe('first last');
  expect((await exit).code).toBe(0);
});

test('a snapshot that is being uploaded is still stored', async () => {
  const env = await emptySqlite();
  const app = await formworkForTest({ env });
  await share(app);
  const upload = request(`${app.url}/api/snapshots`, { method: 'POST', headers: { expect: '100-continue' } });
  await once(upload, 'continue');
  const exit = app.signal('SIGTERM');
  await stopping(app);
  const [response] = await once(upload.end(SNAPSHOT), 'response');
  const { id } = await json(response);
  expect((await exit).code).toBe(0);
  expect(await opened(await formworkForTest({ env }), id)).toBe(SNAPSHOT);
});

test('a reply that never ends is cut off after the grace period', async () => {
  const app = fastify();
  const close = gracefulCloser(app, 10);
  app.get('/', (_request, reply) => void reply.hijack().raw.write('first'));
  const reply = await fetch(await app.listen({ host: '127.0.0.1', port: 0 }));
  await close();
  await expect(reply.text()).rejects.toThrow('terminated');
});

import { expect, test } from 'vitest';
import { ACCESS_TOKEN } from '../e2e/support/google.ts';
import { answerWith } from '../e2e/support/replies.ts';
import { bearer, MEMBER, TOKENS } from './access/testing.ts';
import { share, titled } from './store/testing.ts';
import { formworkForTest, googleForTest, post, RUN, requestBody } from './testing.ts';

test('each request is one JSON line, with no prompt, reply, token or link', async () => {
  const vertex = await googleForTest();
  vertex.onCall = answerWith('marker');
  const app = await formworkForTest({ vertex, env: TOKENS });
  const json = { headers: { 'content-type': 'application/json' } };
  const signedIn = await post(app, '/sign-in', JSON.stringify({ token: MEMBER }), json);
  const [cookie] = signedIn.headers.get('set-cookie').split(';');
  const member = { headers: { cookie } };
  await (await post(app, RUN, requestBody({ system: 'marker' }), member)).text();
  await post(app, '/api/run?model=marker', 'marker', { headers: bearer(MEMBER) });
  await post(app, '/sign-in', '{"token":marker', json);
  await fetch(`${app.url}/marker?marker`, { headers: bearer('marker') });
  const { id, url, deleteKey } = await share(app, titled('marker'), member);
  for (const address of [url, `${app.url}/api/snapshots/${id}`]) await (await fetch(address, member)).text();

  const { stdout, stderr } = await app.signal('SIGTERM');
  for (const secret of ['marker', MEMBER, ACCESS_TOKEN, cookie.split('.').at(-1), id, deleteKey]) {
    expect(stdout + stderr).not.toContain(secret);
  }
  const lines = stderr.trim().split('\n').map(JSON.parse);
  expect(lines.map(({ status }) => status).filter(Boolean)).toEqual([204, 200, 400, 400, 401, 200, 200, 200]);
  expect(lines[1]).toMatchObject({
    severity: 'INFO',
    message: 'POST /api/run',
    user: expect.stringMatching(/^member:/),
    model: 'claude-sonnet-5-5',
  });
});

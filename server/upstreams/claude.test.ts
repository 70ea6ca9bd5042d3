import { expect, test } from 'vitest';
import { failureOf, formworkForTest, googleForTest, post, RUN } from '../testing.ts';

async function start() {
  const claude = await googleForTest();
  const env = { FORMWORK_CLAUDE_API_KEY: 'sk-test', FORMWORK_CLAUDE_URL: claude.origin };
  return { claude, app: await formworkForTest({ env }) };
}

test('is offered without its key, and is never the default', async () => {
  const { claude, app } = await start();
  const config = await (await fetch(`${app.url}/api/config`)).json();
  expect(config).toEqual({
    targets: ['simulator', 'claude'],
    claudeOrigin: claude.origin,
    canRun: true,
    access: 'none',
  });
  await post(app);
  expect(claude.calls).toEqual([]);
});

test('messages and counts go out as they came, with the key and the betas', async () => {
  const { claude, app } = await start();
  const body = '{ "model": "claude-haiku-4-5-20251001" }';
  for (const route of ['run', 'count-tokens']) {
    await post(app, `/api/${route}?model=claude-haiku-4-5@20251001&location=global&target=claude`, body, {
      headers: { 'anthropic-beta': 'a-1' },
    });
  }
  const sent = {
    body: Buffer.from(body),
    headers: { 'x-api-key': 'sk-test', 'anthropic-version': '2023-06-01', 'anthropic-beta': 'a-1' },
  };
  expect(claude.calls).toMatchObject([
    { url: '/v1/messages', ...sent },
    { url: '/v1/messages/count_tokens', ...sent },
  ]);
});

test("refuses a body whose model is not the query's", async () => {
  const { claude, app } = await start();
  for (const body of ['{"model":"claude-opus-5-5"}', '{}', 'nonsense']) {
    const failure = await failureOf(await post(app, `${RUN}&target=claude`, body));
    expect(failure).toMatchObject({ code: 'bad-request', message: expect.stringContaining('claude-sonnet-5-5') });
  }
  expect(claude.calls).toEqual([]);
});

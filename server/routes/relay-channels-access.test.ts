import { expect, test } from 'vitest';
import { CHANNEL_HEADER } from '../../core/api/channel.ts';
import { AUDIENCE, assertion, hostedApp } from '../access/testing.ts';
import { RUN, requestBody } from '../testing.ts';

test('a channel carries and cancels only its own user’s calls', async () => {
  const { call, status } = await hostedApp({ FORMWORK_IAP_AUDIENCE: AUDIENCE });
  const [owner, other] = [assertion(), assertion({ email: 'b@example.com' })];
  const channel = await call('POST /api/channels', owner, undefined, { payloadAsStream: true });
  const id = channel.headers[CHANNEL_HEADER];
  const tryAs = async (user) => [
    await status(`POST ${RUN}`, { ...user, [CHANNEL_HEADER]: `${id}/1`, 'content-type': 'text/plain' }, requestBody()),
    await status(`DELETE /api/channels/${id}/calls/1`, user),
  ];
  expect([await tryAs(other), await tryAs(owner)]).toEqual([
    [200, 404],
    [202, 204],
  ]);
  channel.raw.res.destroy();
});

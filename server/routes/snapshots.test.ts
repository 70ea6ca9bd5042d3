import { expect, test } from 'vitest';
import { DELETE_KEY_HEADER } from '../../core/api/protocol.ts';
import { LIMITS } from '../../core/limits.ts';
import { opened, SNAPSHOT, share } from '../store/testing.ts';
import { failureOf, formworkForTest, post } from '../testing.ts';

test('a short link opens until its creator deletes it', async () => {
  const app = await formworkForTest();
  const { id, url, deleteKey } = await share(app, SNAPSHOT, { headers: { 'content-type': 'application/json' } });
  const remove = async (headers) =>
    (await fetch(`${app.url}/api/snapshots/${id}`, { method: 'DELETE', headers })).status;
  expect(url).toBe(`${app.url}/s/${id}`);
  expect([await remove({}), await remove({ [DELETE_KEY_HEADER]: 'guess' })]).toEqual([403, 403]);
  expect(await opened(app, id)).toBe(SNAPSHOT);
  expect(await remove({ [DELETE_KEY_HEADER]: deleteKey })).toBe(204);
  expect(await opened(app, id)).toContain('no snapshot at this link');
});

test('what is not a snapshot is refused with the reason', async () => {
  const app = await formworkForTest();
  for (const [body, status, message] of [
    ['', 400, /snapshot/],
    [SNAPSHOT.slice(0, 500), 400, /damaged/],
    [SNAPSHOT.replace('"version": 1', '"version": 99'), 400, /Update Formwork/],
    [SNAPSHOT.replace('"eventTimes": [', `$&${'"x",'.repeat(200_000)}`), 400, /eventTimes\.0/],
    [' '.repeat(LIMITS.snapshotBytes + 1), 413, /32 MB/],
  ]) {
    expect(await failureOf(await post(app, '/api/snapshots', body))).toMatchObject({
      status,
      message: expect.stringMatching(message),
    });
  }
});

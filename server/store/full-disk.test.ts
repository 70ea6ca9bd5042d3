import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DELETE_KEY_HEADER } from '../../core/api/protocol.ts';
import { failureOf, formworkForTest, post } from '../testing.ts';
import { emptySqlite, opened, share, titled } from './testing.ts';

const DISK_BYTES = 16 * 2 ** 20;

test('on a full disk a save is refused, links open, and deleting leaves no trace', async ({ skip }) => {
  const env = await emptySqlite();
  const folder = env.FORMWORK_DATA_DIR;
  mkdirSync(folder);
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', folder]).status !== 0)
    skip('This user cannot mount a small disk.');
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  const fill = () =>
    expect(() => writeFileSync(join(folder, 'other'), Buffer.alloc(DISK_BYTES), { flag: 'a' })).toThrow('ENOSPC');
  const remove = async (app, { id, deleteKey }) =>
    (await fetch(`${app.url}/api/snapshots/${id}`, { method: 'DELETE', headers: { [DELETE_KEY_HEADER]: deleteKey } }))
      .status;
  const secret = titled('PRIVATE '.repeat(400_000));

  const app = await formworkForTest({ env });
  const [first, second, kept] = [await share(app, secret), await share(app, secret), await share(app, titled('Kept'))];
  const FULL = { status: 507, code: 'disk-full' };
  expect(await failureOf(await post(app, '/api/snapshots', titled('PRIVATE '.repeat(900_000))))).toMatchObject(FULL);
  fill();
  expect(await failureOf(await post(app, '/api/snapshots', secret))).toMatchObject(FULL);
  fill();
  expect(await remove(app, first)).toBe(204);
  await app.stop();

  fill();
  const restarted = await formworkForTest({ env });
  expect(await remove(restarted, second)).toBe(204);
  expect(await opened(restarted, kept.id)).toBe(titled('Kept'));
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('PRIVATE'))).toEqual([]);
  rmSync(join(folder, 'other'));
  expect(await share(restarted, secret)).toHaveProperty('id');
});

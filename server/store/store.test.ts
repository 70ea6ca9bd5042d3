import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../settings.ts';
import { failureOf, fileForTest, formworkForTest, post } from '../testing.ts';
import { SnapshotStore } from './store.ts';
import {
  administer,
  emptyPostgres,
  emptySqlite,
  opened,
  POSTGRES,
  SNAPSHOT,
  STORES,
  share,
  titled,
} from './testing.ts';

function storeAt(env) {
  const store = new SnapshotStore(readSettings(env).store);
  onTestFinished(() => store.close());
  return store;
}

for (const { name, empty, skip } of STORES) {
  describe.skipIf(skip)(name, () => {
    test('a text comes back as it went in, and only its key removes it', async () => {
      const store = storeAt(await empty());
      const other = await store.add(Buffer.from('other'));
      for (const text of [`'); DROP TABLE x; -- $1 ?`, '{"b":1.0,"2":"\\u0000"}', '订单 🧾', 'x'.repeat(2 ** 22)]) {
        const { id, deleteKey } = await store.add(Buffer.from(text));
        expect(await store.remove(id, other.deleteKey)).toBe('wrong-key');
        expect(String(await store.read(id))).toBe(text);
        expect(await store.remove(id, deleteKey)).toBe('removed');
        expect(await store.remove(id, deleteKey)).toBe('missing');
        expect(await store.read(id)).toBeUndefined();
      }
      for (const id of ['', '%', '\0', "' OR ''='"]) expect(await store.read(id)).toBeUndefined();
      expect(String(await store.read(other.id))).toBe('other');
    });

    test('no acknowledged snapshot is lost when the server is killed during 1,000 concurrent writes', async () => {
      const env = await empty();
      const app = await formworkForTest({ env });
      const acknowledged = new Map();
      await Promise.allSettled(
        Array.from({ length: 1000 }, async (_, n) => {
          const { id } = await share(app, titled(`Write ${n}`));
          if (acknowledged.set(id, n).size === 100) await app.signal('SIGKILL');
        }),
      );
      expect(acknowledged.size).toBeGreaterThanOrEqual(100);
      expect(acknowledged.size).toBeLessThan(1000);
      const store = storeAt(env);
      for (const [id, n] of acknowledged) expect(String(await store.read(id))).toBe(titled(`Write ${n}`));
    }, 90_000);

    test("two instances started together serve each other's links", async () => {
      const env = await empty();
      const apps = await Promise.all([formworkForTest({ env }), formworkForTest({ env })]);
      const [first, second] = await Promise.all(apps.map((app, n) => share(app, titled(`From ${n}`))));
      expect(await opened(apps[1], first.id)).toBe(titled('From 0'));
      expect(await opened(apps[0], second.id)).toBe(titled('From 1'));
    });

    test('many can make the tables at once', async () => {
      const env = await empty();
      const links = await Promise.all(Array.from({ length: 8 }, () => storeAt(env).add(Buffer.from('text'))));
      expect(new Set(links.map(({ id }) => id)).size).toBe(8);
    });
  });
}

test.skipIf(!POSTGRES)('the server outlives its connections to PostgreSQL', async () => {
  const env = await emptyPostgres();
  const app = await formworkForTest({ env });
  const { id } = await share(app);
  const name = new URL(env.FORMWORK_DATABASE_URL).pathname.slice(1);
  await administer('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [name]);
  await expect.poll(() => app.output.stderr, { timeout: 10_000 }).toContain('Lost a database connection');
  expect(await opened(app, id)).toBe(SNAPSHOT);
});

test.skipIf(!POSTGRES)('a wrong database address fails the health check, and is not quoted', async () => {
  const url = Object.assign(new URL(POSTGRES), { pathname: 'absent', password: 'marker' }).href;
  const app = await formworkForTest({ env: { FORMWORK_DATABASE_URL: url } });
  const failure = await failureOf(await fetch(`${app.url}/healthz`));
  expect(failure).toMatchObject({ status: 500, message: expect.stringContaining('FORMWORK_DATABASE_URL') });
  expect(failure.message + app.output.stderr).not.toContain('marker');
});

test('a data folder that cannot be made is reported, and runs go on', async () => {
  const app = await formworkForTest({ env: { FORMWORK_DATA_DIR: await fileForTest('') } });
  expect((await share(app)).formwork.message).toContain('FORMWORK_DATA_DIR');
  expect((await post(app)).status).toBe(200);
});

test('a deleted snapshot is in none of SQLite’s files', async () => {
  const env = await emptySqlite();
  const store = storeAt(env);
  const { id, deleteKey } = await store.add(Buffer.from('PRIVATE '.repeat(2000)));
  await store.remove(id, deleteKey);
  const folder = env.FORMWORK_DATA_DIR;
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('PRIVATE'))).toEqual([]);
});

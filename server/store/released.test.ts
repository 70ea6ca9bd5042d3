import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formworkForTest } from '../testing.ts';
import { emptySqlite, opened } from './testing.ts';

const sample = (name) => new URL(`../../e2e/fixtures/released/${name}`, import.meta.url);

test('a short link in the database of the first release opens', async () => {
  const env = await emptySqlite();
  mkdirSync(env.FORMWORK_DATA_DIR);
  for (const name of ['formwork.db', 'formwork.db-wal']) copyFileSync(sample(name), join(env.FORMWORK_DATA_DIR, name));
  const app = await formworkForTest({ env });
  expect(JSON.parse(await opened(app, '7vlrZP71uFVqTC43'))).toEqual(
    JSON.parse(readFileSync(sample('batch.json'), 'utf8')),
  );
});

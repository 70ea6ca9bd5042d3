import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from 'pg';
import { onTestFinished } from 'vitest';
import { fileForTest, post } from '../testing.ts';

export const POSTGRES = process.env.FORMWORK_TEST_DATABASE_URL;

export const SNAPSHOT = readFileSync(new URL('../../e2e/fixtures/snapshot-v1.json', import.meta.url), 'utf8');
const { draft, ...rest } = JSON.parse(SNAPSHOT);
export const titled = (title) => JSON.stringify({ ...rest, draft: { ...draft, title }, runs: [] });

export const share = async (app, body = SNAPSHOT, init = {}) => (await post(app, '/api/snapshots', body, init)).json();
export const opened = async (app, id) => (await fetch(`${app.url}/api/snapshots/${id}`)).text();

export async function administer(sql, values = []) {
  const client = new Client(POSTGRES);
  await client.connect();
  await client.query(sql, values).finally(() => client.end());
}

/** Each gives the variables that name a new, empty store. */
export const emptySqlite = async () => ({ FORMWORK_DATA_DIR: join(dirname(await fileForTest('')), 'data') });

export async function emptyPostgres() {
  const name = `formwork_${randomUUID().replaceAll('-', '')}`;
  await administer(`CREATE DATABASE ${name}`);
  onTestFinished(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  return { FORMWORK_DATABASE_URL: Object.assign(new URL(POSTGRES), { pathname: name }).href };
}

export const STORES = [
  { name: 'SQLite', empty: emptySqlite, skip: false },
  { name: 'PostgreSQL', empty: emptyPostgres, skip: !POSTGRES },
];

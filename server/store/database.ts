import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Dialect,
  Kysely,
  type Migration,
  Migrator,
  PostgresDialect,
  type SqliteDatabase,
  SqliteDialect,
  sql,
} from 'kysely';
import { log } from '../log.ts';
import type { StoreSettings } from '../settings.ts';

export type Database = Kysely<{
  formwork_snapshots: { id: string; body: string; delete_key_hash: string; created_at: string };
}>;

/** Applied in the order of their names. One that has been released never changes. */
const MIGRATIONS: Record<string, Migration> = {
  '001-snapshots': {
    up: (db) =>
      db.schema
        .createTable('formwork_snapshots')
        .ifNotExists()
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('delete_key_hash', 'text', (column) => column.notNull())
        .addColumn('created_at', 'text', (column) => column.notNull())
        .addColumn('body', 'text', (column) => column.notNull())
        .execute(),
  },
};

async function sqlite(dataDir: string): Promise<Dialect> {
  const { default: Sqlite } = await import('libsql');
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const database = new Sqlite(join(dataDir, 'formwork.db'));
  // EXTRA puts each write on the disk before it is acknowledged.
  database.exec('PRAGMA busy_timeout = 5000; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON');
  try {
    // A write-ahead log can accept more than the disk has room to merge, and then nothing can be deleted.
    database.exec('PRAGMA journal_mode = DELETE');
  } catch (error) {
    log('WARNING', 'The database keeps its write-ahead log for now', { code: (error as NodeJS.ErrnoException).code });
  }
  // A statement holds its last values until it is collected, and the collector does not see their size.
  const statements = new Map<string, unknown>();
  const prepare = (text: string): unknown =>
    statements.get(text) ?? statements.set(text, database.prepare(text)).get(text);
  return new SqliteDialect({ database: { prepare, close: () => database.close() } as SqliteDatabase });
}

async function postgres(connectionString: string): Promise<Dialect> {
  const { Pool } = await import('pg');
  // The smallest Cloud SQL tier has few connections, and every instance takes its share.
  const pool = new Pool({ connectionString, max: 5, connectionTimeoutMillis: 15_000 });
  // With no listener, a restart of the database would end this process. The pool reconnects by itself.
  pool.on('error', ({ code }: NodeJS.ErrnoException) => log('WARNING', 'Lost a database connection', { code }));
  pool.on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}

/** A write-ahead log, where the database still has one, keeps the text of deleted rows until it is emptied. */
export async function emptyLog(db: Database): Promise<void> {
  await sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
}

export async function openDatabase(settings: StoreSettings): Promise<Database> {
  const dialect = await ('databaseUrl' in settings ? postgres(settings.databaseUrl) : sqlite(settings.dataDir));
  const db: Database = new Kysely({ dialect });
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => MIGRATIONS },
    migrationTableName: 'formwork_migrations',
    migrationLockTableName: 'formwork_migration_lock',
  });
  let { error } = await migrator.migrateToLatest();
  // Kysely locks PostgreSQL only. On SQLite another process may have just applied the same migration.
  if (error && 'dataDir' in settings) ({ error } = await migrator.migrateToLatest());
  if (!error) return db;
  await db.destroy();
  throw error;
}

import { Failure } from '../failure.ts';
import { log } from '../log.ts';
import { hashOf, randomId } from '../secrets.ts';
import type { StoreSettings } from '../settings.ts';
import type { Database } from './database.ts';

/** 96 bits, in 16 characters. */
const ID_BYTES = 12;
const KEY_BYTES = 24;

/** PostgreSQL fails on some texts, such as one with a NUL, where SQLite finds nothing. */
const isId = (text: string): boolean => /^[\w-]+$/.test(text);

/** Snapshots that never change. Nothing is loaded or opened before the first use. */
export class SnapshotStore {
  private database: Promise<Database> | undefined;

  constructor(private readonly settings: StoreSettings) {}

  async open(): Promise<void> {
    await this.use(async () => {});
  }

  /** Resolves only once the snapshot is committed. */
  async add(body: string): Promise<{ id: string; deleteKey: string }> {
    const [id, deleteKey] = [randomId(ID_BYTES), randomId(KEY_BYTES)];
    const row = { id, body, delete_key_hash: hashOf(deleteKey), created_at: new Date().toISOString() };
    await this.use((db) => db.insertInto('formwork_snapshots').values(row).execute());
    return { id, deleteKey };
  }

  async read(id: string): Promise<string | undefined> {
    if (!isId(id)) return undefined;
    const row = await this.use((db) =>
      db.selectFrom('formwork_snapshots').select('body').where('id', '=', id).executeTakeFirst(),
    );
    return row?.body;
  }

  async remove(id: string, deleteKey: string): Promise<'removed' | 'missing' | 'wrong-key'> {
    if (!isId(id)) return 'missing';
    return this.use(async (db) => {
      const row = await db
        .selectFrom('formwork_snapshots')
        .select('delete_key_hash')
        .where('id', '=', id)
        .executeTakeFirst();
      if (!row) return 'missing';
      if (row.delete_key_hash !== hashOf(deleteKey)) return 'wrong-key';
      await db.deleteFrom('formwork_snapshots').where('id', '=', id).execute();
      if ('dataDir' in this.settings) await (await import('./database.ts')).emptyLog(db);
      return 'removed';
    });
  }

  async close(): Promise<void> {
    const db = await this.database?.catch(() => undefined);
    await db?.destroy();
  }

  private async use<T>(work: (db: Database) => Promise<T>): Promise<T> {
    this.database ??= import('./database.ts')
      .then(({ openDatabase }) => openDatabase(this.settings))
      .catch((error: unknown) => {
        // The next use tries again.
        this.database = undefined;
        throw error;
      });
    try {
      return await work(await this.database);
    } catch (error) {
      // The message is left out, as it may quote the database's address or a row.
      const { name, code } = error as NodeJS.ErrnoException;
      log('ERROR', 'The snapshot store failed', { name, code });
      const setting = 'databaseUrl' in this.settings ? 'FORMWORK_DATABASE_URL' : 'FORMWORK_DATA_DIR';
      throw new Failure('internal', `The server cannot use its database (${code || name}). Check ${setting}.`);
    }
  }
}

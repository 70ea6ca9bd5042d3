import { sql } from 'kysely';
import { Failure } from '../failure.ts';
import { log } from '../log.ts';
import type { StoreSettings } from '../settings.ts';
import { type Database, emptyLog, openDatabase } from './database.ts';
import { Reserve } from './reserve.ts';

export type Row = { id: string; delete_key_hash: string; created_at: string };
export type Removal = 'removed' | 'missing' | 'wrong-key';

/** SQLite's, the system's and PostgreSQL's. SQLite reports a quota or a limit on file size as a failed write. */
const NO_ROOM = new Set(['SQLITE_FULL', 'SQLITE_IOERR_WRITE', 'ENOSPC', 'EDQUOT', 'EFBIG', '53100']);
const isDiskFull = (error: unknown): boolean => NO_ROOM.has((error as NodeJS.ErrnoException).code ?? '');

const SIZE = sql<number>`octet_length(body)`;

/** The queries of the store. SQLite's block their thread, so they run on one of their own. */
export class SnapshotTable {
  private database: Promise<Database> | undefined;
  /** Only SQLite has one. */
  private readonly reserve: Reserve | undefined;

  constructor(private readonly settings: StoreSettings) {
    this.reserve = 'dataDir' in settings ? new Reserve(settings.dataDir) : undefined;
  }

  open(): Promise<void> {
    return this.use(async () => {});
  }

  insert(row: Row, content: Buffer): Promise<void> {
    return this.use(async (db) => {
      try {
        this.reserve?.cover(content.length);
        const body = sql<string>`cast(${content} as text)`;
        await db
          .insertInto('formwork_snapshots')
          .values({ ...row, body })
          .execute();
      } catch (error) {
        // The reserve must not keep the space that it took for a snapshot that was not stored.
        await this.restoreReserve(db);
        throw error;
      }
    });
  }

  sizeOf(id: string): Promise<number | undefined> {
    return this.use(async (db) => (await rowOf(db, id).select(SIZE.as('size')).executeTakeFirst())?.size);
  }

  read(id: string): Promise<Uint8Array | undefined> {
    // PostgreSQL would send bytes as hexadecimal, at twice the size of the text.
    const body = this.reserve ? sql<ArrayBuffer>`cast(body as blob)` : sql<string>`body`;
    return this.use(async (db) => {
      const row = await rowOf(db, id).select(sql<ArrayBuffer | string>`${body}`.as('body')).executeTakeFirst();
      return row && (typeof row.body === 'string' ? Buffer.from(row.body) : new Uint8Array(row.body));
    });
  }

  remove(id: string, keyHash: string): Promise<Removal> {
    return this.use(async (db) => {
      const row = await rowOf(db, id).select('delete_key_hash').executeTakeFirst();
      if (!row) return 'missing';
      if (row.delete_key_hash !== keyHash) return 'wrong-key';
      const erase = async (): Promise<void> => {
        await db.deleteFrom('formwork_snapshots').where('id', '=', id).execute();
        if (this.reserve) await emptyLog(db);
      };
      await erase().catch(async (error: unknown) => {
        if (!this.reserve) throw error;
        this.reserve.free();
        await erase().finally(() => this.restoreReserve(db));
      });
      return 'removed';
    });
  }

  async close(): Promise<void> {
    const db = await this.database?.catch(() => undefined);
    await db?.destroy();
  }

  /** As far as the disk allows: links must open without it. */
  private async restoreReserve(db: Database): Promise<void> {
    if (!this.reserve) return;
    await db
      .selectFrom('formwork_snapshots')
      .select(sql<number | null>`max(${SIZE})`.as('size'))
      .executeTakeFirstOrThrow()
      .then(({ size }) => (size ? this.reserve?.fit(size) : this.reserve?.free()))
      .catch(({ code }: NodeJS.ErrnoException) => log('WARNING', 'Could not reserve space for deleting', { code }));
  }

  private async use<T>(work: (db: Database) => Promise<T>): Promise<T> {
    this.database ??= openDatabase(this.settings).then(
      (db) => this.restoreReserve(db).then(() => db),
      (error: unknown) => {
        // The next use tries again.
        this.database = undefined;
        throw error;
      },
    );
    try {
      return await work(await this.database);
    } catch (error) {
      // The message is left out, as it may quote the database's address or a row.
      const { name, code } = error as NodeJS.ErrnoException;
      log('ERROR', 'The snapshot store failed', { name, code });
      if (isDiskFull(error))
        throw new Failure(
          'disk-full',
          'The server’s disk is full, so nothing was changed. Delete links that you no longer need, or ask whoever runs it to make room.',
        );
      const setting = 'databaseUrl' in this.settings ? 'FORMWORK_DATABASE_URL' : 'FORMWORK_DATA_DIR';
      throw new Failure('internal', `The server cannot use its database (${code || name}). Check ${setting}.`);
    }
  }
}

const rowOf = (db: Database, id: string) => db.selectFrom('formwork_snapshots').where('id', '=', id);

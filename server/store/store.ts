import { asBuffer } from '../load/bytes.ts';
import { withThread } from '../load/heavy-work.ts';
import { MEDIUM_BYTES } from '../load/sizes.ts';
import { Thread } from '../load/thread.ts';
import { hashOf, randomId } from '../secrets.ts';
import type { StoreSettings } from '../settings.ts';
import type { Removal } from './table.ts';

/** 96 bits, in 16 characters. */
const ID_BYTES = 12;
const KEY_BYTES = 24;

/** PostgreSQL fails on some texts, such as one with a NUL, where SQLite finds nothing. */
const isId = (text: string): boolean => /^[\w-]+$/.test(text);

/**
 * Snapshots that never change, as UTF-8. Nothing is loaded or opened before the first use. Large ones go through the
 * thread for large bodies, since the allocator keeps freed blocks for each thread that has handled one.
 */
export class SnapshotStore {
  private readonly thread = new Thread();
  private isUsed = false;
  private isOpen = false;

  constructor(private readonly settings: StoreSettings) {}

  /** After the first success it does not wait for the thread, which may be busy. */
  async open(): Promise<void> {
    if (!this.isOpen) await this.table.run('openStore', this.settings);
    this.isOpen = true;
  }

  /** Resolves only once the snapshot is committed. A large `body` is moved, and is empty afterwards. */
  async add(body: Uint8Array): Promise<{ id: string; deleteKey: string }> {
    const [id, deleteKey] = [randomId(ID_BYTES), randomId(KEY_BYTES)];
    const row = { id, delete_key_hash: hashOf(deleteKey), created_at: new Date().toISOString() };
    if (body.length <= MEDIUM_BYTES) await this.table.run('insert', this.settings, row, body);
    else await withThread(body.length, (thread) => thread.run('insertLarge', this.settings, row, body));
    return { id, deleteKey };
  }

  /** In bytes. */
  async sizeOf(id: string): Promise<number | undefined> {
    return isId(id) ? this.table.run('sizeOf', this.settings, id) : undefined;
  }

  async read(id: string, bytes = 0): Promise<Buffer | undefined> {
    if (!isId(id)) return undefined;
    const body = await (bytes <= MEDIUM_BYTES
      ? this.table.run('read', this.settings, id)
      : withThread(bytes, (thread) => thread.run('readLarge', this.settings, id)));
    return body && asBuffer(body);
  }

  async remove(id: string, deleteKey: string): Promise<Removal> {
    return isId(id) ? this.table.run('remove', this.settings, id, hashOf(deleteKey)) : 'missing';
  }

  async close(): Promise<void> {
    if (this.isUsed) await this.thread.run('closeStore');
    await this.thread.stop();
  }

  private get table(): Thread {
    this.isUsed = true;
    return this.thread;
  }
}

import type { Draft } from '../../core/draft/draft.ts';
import { database } from '../platform/storage/database.ts';
import { hashesIn, heldFiles } from '../platform/storage/holds.ts';
import { ofBrowser } from '../platform/storage/preferences.ts';
import { currentDraft } from './draft.ts';

const PENDING_KEY = 'formwork.sweep';
/** On a reload, the page that is leaving may hold its files a moment longer. */
const START_DELAY_MS = 2000;

async function sweep(): Promise<void> {
  const held = await heldFiles();
  const transaction = (await database()).transaction(['files', 'drafts', 'batches', 'runs'], 'readwrite');
  const unused = new Set(await transaction.objectStore('files').getAllKeys());
  const spare = (draft: unknown): void => {
    for (const hash of hashesIn(draft)) unused.delete(hash);
  };
  spare(currentDraft());
  for (const name of ['drafts', 'batches', 'runs'] as const) {
    let cursor = await transaction.objectStore(name).openCursor();
    for (; cursor && unused.size > 0; cursor = await cursor.continue())
      spare((cursor.value as { draft?: Draft }).draft);
  }
  const doomed = [...unused].filter((hash) => !held.has(hash));
  if (doomed.length < unused.size) ofBrowser.setItem(PENDING_KEY, 'pending');
  else ofBrowser.removeItem(PENDING_KEY);
  await Promise.all([...doomed.map((hash) => transaction.objectStore('files').delete(hash)), transaction.done]);
}

/** Deletes the attachments that no draft, run or batch has any more. Those that an Undo could bring back wait. */
export function freeAttachments(): void {
  sweep().catch(() => {});
}

/** Deletes those that had to wait in an earlier visit. */
export function freeWaitingAttachments(): void {
  if (ofBrowser.getItem(PENDING_KEY)) setTimeout(freeAttachments, START_DELAY_MS);
}

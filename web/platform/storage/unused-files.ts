import type { Draft } from '../../../core/draft/draft.ts';
import { database } from './database.ts';
import { hashesIn, heldFiles } from './file-locks.ts';
import { browserStorage } from './preferences.ts';

const PENDING_KEY = 'formwork.sweep';
/** On a reload, the page that is leaving may hold its files a moment longer. */
const START_DELAY_MS = 2000;

async function sweep(openDraft: () => Draft): Promise<void> {
  const held = await heldFiles();
  const transaction = (await database()).transaction(['files', 'drafts', 'batches', 'runs'], 'readwrite');
  const unused = new Set(await transaction.objectStore('files').getAllKeys());
  const markUsed = (draft: unknown): void => {
    for (const hash of hashesIn(draft)) unused.delete(hash);
  };
  markUsed(openDraft());
  for (const name of ['drafts', 'batches', 'runs'] as const) {
    let cursor = await transaction.objectStore(name).openCursor();
    for (; cursor && unused.size > 0; cursor = await cursor.continue())
      markUsed((cursor.value as { draft?: Draft }).draft);
  }
  const deletable = [...unused].filter((hash) => !held.has(hash));
  if (deletable.length < unused.size) browserStorage.setItem(PENDING_KEY, 'pending');
  else browserStorage.removeItem(PENDING_KEY);
  await Promise.all([...deletable.map((hash) => transaction.objectStore('files').delete(hash)), transaction.done]);
}

/** Deletes the attachments that no draft, run or batch has any more. Those that an Undo could bring back wait. */
export function freeAttachments(openDraft: () => Draft): void {
  sweep(openDraft).catch(() => {});
}

/** Deletes those that had to wait in an earlier visit. */
export function freeWaitingAttachments(openDraft: () => Draft): void {
  if (browserStorage.getItem(PENDING_KEY)) setTimeout(freeAttachments, START_DELAY_MS, openDraft);
}

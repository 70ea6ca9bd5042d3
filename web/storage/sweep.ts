import type { Draft } from '../../core/draft/draft.ts';
import { currentDraft } from '../draft/store.ts';
import { useNotice } from '../ui/notices.ts';
import { database } from './database.ts';
import { isJustStored } from './files.ts';

const RETRY_MS = 1000;

/** Found in the text, so that it also holds for what a newer release stored. */
const hashesIn = (draft: unknown): string[] => JSON.stringify(draft ?? null).match(/\b[0-9a-f]{64}\b/g) ?? [];

async function sweep(): Promise<void> {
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
  const doomed = [...unused].filter((hash) => !isJustStored(hash));
  await Promise.all([...doomed.map((hash) => transaction.objectStore('files').delete(hash)), transaction.done]);
}

/** Deletes the attachments that no draft, run or batch has any more. It waits while an Undo could bring one back. */
export function freeAttachments(): void {
  if (useNotice.getState().notice?.action) setTimeout(freeAttachments, RETRY_MS);
  else sweep().catch(() => {});
}

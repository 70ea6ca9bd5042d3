import { fullExample, SAMPLE_BATCH_ID } from '../../../core/examples/invoices/example.ts';
import { listBatches, saveBatch } from '../../platform/storage/batches.ts';
import { loadStored, removeStored } from '../../platform/storage/drafts.ts';
import { storeContent } from '../../platform/storage/files.ts';
import { adoptBatch } from '../../state/batch-list.ts';
import { currentDraft, useDraft } from '../../state/draft.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { openBatch } from '../compare/open-batch.ts';

/** Deletes the copies of the example that were never edited and are open nowhere. Gives the ids of the rest. */
async function removeUnedited(ids: string[]): Promise<string[]> {
  const kept: string[] = [];
  for (const id of ids) {
    const stored = await loadStored(id);
    if (stored && !(stored.untouched && (await removeStored(id)))) kept.push(id);
  }
  return kept;
}

async function open(): Promise<void> {
  const { draft, batch, contents } = await fullExample();
  await Promise.all([...contents].map(([hash, content]) => storeContent(hash, content)));
  const { at = batch.at, draftIds = [] } = (await listBatches()).find(({ id }) => id === SAMPLE_BATCH_ID) ?? {};
  await saveBatch({ ...batch, at, draftIds: await removeUnedited(draftIds) });
  const { id, untouched } = useDraft.getState();
  const { model, location } = currentDraft();
  if (!(untouched && draftIds.includes(id)) && !(await openDraft({ ...draft, model, location }))) return;
  await adoptBatch(SAMPLE_BATCH_ID);
  await openBatch(SAMPLE_BATCH_ID);
}

let opening: Promise<void> | undefined;

/** Opens the invoices on the results of their sample batch. A second click meanwhile adds nothing. */
export function openFullExample(): Promise<void> {
  opening ??= open().finally(() => {
    opening = undefined;
  });
  return opening;
}

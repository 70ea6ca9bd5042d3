import { storeFile } from '../../platform/storage/files.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { goTo } from '../../state/view.ts';
import { notify, notifyError } from '../../ui/notices.ts';
import type { ImportJobs } from './import.worker.ts';

const DEADLINE_MS = 120_000;

/** Import's worker, as a draft file may name a schema in source code. */
export const inDraftFileWorker = jobCaller<ImportJobs>(
  () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);

/** Opens a draft file as a new draft, from a zip or from among the files that it names. */
export async function openDraftFiles(files: File[]): Promise<void> {
  const { draft, attachments, problem, notes } = await inDraftFileWorker('openDraftFiles', files);
  for (const { hash, name, mediaType } of [
    ...draft.messages.flatMap((each) => each.files),
    ...(draft.cases?.files ?? []),
  ])
    await storeFile(new File([attachments.get(hash) as Uint8Array<ArrayBuffer>], name, { type: mediaType }));
  if (!(await openDraft(draft, { untouched: false }))) return;
  goTo('editor');
  if (problem) notifyError(problem);
  if (notes.length > 0) notify({ text: notes.join(' ') });
}

import { bytesOf } from '../../../core/import/bytes.ts';
import { readFile } from '../../platform/storage/files.ts';
import { currentDraft } from '../../state/draft.ts';
import { download, fileStem } from '../../ui/download.ts';
import { inDraftFileWorker } from '../import/draft-files.ts';

/** Downloads the open draft as one zip, or as the draft file alone where that is all. */
export async function saveAsFiles(): Promise<void> {
  const draft = currentDraft();
  const attachments = new Map<string, Uint8Array>();
  for (const { hash, name } of [...draft.messages.flatMap(({ files }) => files), ...(draft.cases?.files ?? [])]) {
    const content = await readFile(hash);
    if (content === undefined)
      throw new Error(`The content of \`${name}\` is not here. Remove it, or attach it again.`);
    attachments.set(hash, bytesOf(content));
  }
  const { name, bytes, type } = await inDraftFileWorker('packDraft', fileStem(draft.title), draft, attachments);
  download(name, bytes as Uint8Array<ArrayBuffer>, type);
}

import { holdsDraftFile } from '../../../core/draft-file/name.ts';
import { importFile } from '../../state/import.ts';
import { closeDialog } from '../../state/view.ts';
import { notifyError } from '../../ui/notices.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';

/** Starts to open the files as a draft, if a draft file is among them. */
export function opensAsDraft(files: File[]): boolean {
  if (!holdsDraftFile(files)) return false;
  closeDialog();
  import('./draft-files.ts').then(({ openDraftFiles }) => openDraftFiles(files)).catch(notifyError);
  return true;
}

/** A file that is dropped outside any other drop target goes to Import, rather than replacing the page. */
export function useFileDrop(): void {
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    if (!opensAsDraft(files)) void importFile(...files);
  });
}

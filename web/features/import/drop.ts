import { importFile } from '../../state/import.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';

/** A file that is dropped outside any other drop target goes to Import, rather than replacing the page. */
export function useFileDrop(): void {
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    void importFile(file);
  });
}

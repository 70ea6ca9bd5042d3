import { importFile } from '../../state/import.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';

/** A file that is dropped outside any other drop target goes to Import, rather than replacing the page. */
export function useFileDrop(): void {
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    void importFile(...files);
  });
}

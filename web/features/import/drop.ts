import { useEffect } from 'react';
import { create } from 'zustand';
import { openDialog } from '../../state/view.ts';

/** The file that the Import dialog has yet to read. */
export const useDropped = create<{ file?: File }>(() => ({}));

/** A file that is dropped anywhere but on a part that takes its own goes to Import, rather than replacing the page. */
export function useFileDrop(): void {
  useEffect(() => {
    const allow = (event: DragEvent): void =>
      void (event.dataTransfer?.types.includes('Files') && event.preventDefault());
    function open(event: DragEvent): void {
      const file = event.dataTransfer?.files[0];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      useDropped.setState({ file });
      openDialog('import');
    }
    addEventListener('dragover', allow);
    addEventListener('drop', open);
    return () => {
      removeEventListener('dragover', allow);
      removeEventListener('drop', open);
    };
  }, []);
}

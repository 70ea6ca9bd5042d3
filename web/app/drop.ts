import { useEffect } from 'react';
import { readSnapshotFile } from '../../core/snapshot/snapshot.ts';
import { openReading } from '../share/open.ts';

/** A file that is dropped anywhere but on a part that takes its own is opened, rather than replacing the page. */
export function useFileDrop(): void {
  useEffect(() => {
    const allow = (event: DragEvent): void =>
      void (event.dataTransfer?.types.includes('Files') && event.preventDefault());
    async function open(event: DragEvent): Promise<void> {
      const file = event.dataTransfer?.files[0];
      if (!file || event.defaultPrevented) return;
      event.preventDefault();
      await openReading(readSnapshotFile(await file.text()));
    }
    addEventListener('dragover', allow);
    addEventListener('drop', open);
    return () => {
      removeEventListener('dragover', allow);
      removeEventListener('drop', open);
    };
  }, []);
}

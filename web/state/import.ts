import { create } from 'zustand';
import type { ReadOptions } from '../../core/import/read.ts';
import { fileText } from '../ui/file-text.ts';
import { messageOf } from '../ui/notices.ts';
import { openDialog } from './view.ts';

export type ImportTab = 'paste' | 'describe';

/** `problem` is why a file gave no text. */
export type Source = Omit<ReadOptions, 'fallback'> & { text: string; problem?: string };

/** What is typed in the Import dialog. It outlasts the dialog, until it is imported. */
export const useImport = create<{ tab: ImportTab; description: string } & Record<ImportTab, Source>>(() => ({
  tab: 'paste',
  description: '',
  paste: { text: '' },
  describe: { text: '' },
}));

export const selectImportTab = (tab: ImportTab): void => useImport.setState({ tab });
export const setDescription = (description: string): void => useImport.setState({ description });
export const setSource = (tab: ImportTab, source: Source): void => useImport.setState({ [tab]: source });
export const resetImport = (): void => useImport.setState(useImport.getInitialState());

export const sourceOf = (file: File): Promise<Source> =>
  fileText(file, 'Save it as UTF-8, or drop an image or a PDF on a message to attach it.').then(
    (text) => ({ text, fileName: file.name }),
    (error: unknown) => ({ text: '', problem: messageOf(error) }),
  );

export async function importFile(file: File): Promise<void> {
  useImport.setState({ tab: 'paste', paste: { text: '' } });
  openDialog('import');
  setSource('paste', await sourceOf(file));
}

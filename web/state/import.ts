import { create } from 'zustand';
import type { ReadOptions } from '../../core/import/read.ts';
import { entryOf } from '../../core/import/together.ts';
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

/** Of several files, one is read and the others serve its imports. */
export async function sourceOf(all: File[]): Promise<Source> {
  // A package has empty files, such as `__init__.py`.
  const picked = all.some(({ size }) => size > 0) ? all.filter(({ size }) => size > 0) : all.slice(0, 1);
  try {
    const advice = 'Save it as UTF-8, or drop an image or a PDF on a message to attach it.';
    const texts = await Promise.all(picked.map(async (file) => [file.name, await fileText(file, advice)] as const));
    const files = Object.fromEntries(texts);
    if (Object.keys(files).length < picked.length)
      return { text: '', problem: 'Two of the files have the same name, so their imports cannot be told apart.' };
    const fileName = entryOf(files) ?? '';
    return { text: files[fileName] ?? '', fileName, files: picked.length > 1 ? files : undefined };
  } catch (error) {
    return { text: '', problem: messageOf(error) };
  }
}

export async function importFile(...files: File[]): Promise<void> {
  useImport.setState({ tab: 'paste', paste: { text: '' } });
  openDialog('import');
  setSource('paste', await sourceOf(files));
}

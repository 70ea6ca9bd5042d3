import { create } from 'zustand';
import type { Source } from './source.ts';

export type Way = 'paste' | 'describe';

/** What is typed in the Import dialog. It outlasts the dialog, until it is imported. */
export const useImport = create<{ way: Way; words: string } & Record<Way, Source>>(() => ({
  way: 'paste',
  words: '',
  paste: { text: '' },
  describe: { text: '' },
}));

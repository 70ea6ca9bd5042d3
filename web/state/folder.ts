import { create } from 'zustand';
import type { Draft } from '../../core/draft/draft.ts';
import type { FileProblem } from '../../core/folder/protocol.ts';

/** Why edits are not reaching the disk. */
export type Obstacle =
  | { kind: 'conflict'; onDisk: Draft }
  | { kind: 'unreadable'; problems: FileProblem[] }
  | { kind: 'workbook'; path: string }
  | { kind: 'failed'; message: string };

export type OpenFile = {
  /** A new draft has none until its first save. */
  path?: string;
  isSaved: boolean;
  /** The file could not be read yet, so there is no draft to show. */
  isBlank: boolean;
  /** The file that each read-only schema comes from, by the schema's id. */
  readOnly: Record<string, string>;
  obstacle?: Obstacle;
};

/** Empty unless a folder is served. The code that fills it, in `folder-drafts.ts`, loads only then. */
export const useFolder = create<{ name?: string; file?: OpenFile }>(() => ({}));

/** The file that a schema comes from, if it cannot be edited here. */
export const useReadOnlySource = (schemaId: string | undefined): string | undefined =>
  useFolder(({ file }) => file?.readOnly[schemaId ?? '']);

export const readOnlyMessage = (source: string): string =>
  `This schema comes from \`${source}\`, so it is read-only here. Edit that file, or turn on Adapt.`;

import type { Draft, FileRef } from '../draft/draft.ts';

/** What the page and the server agree on for a served folder. Paths are from that folder, with forward slashes. */

export type ListedDraft = { path: string; title?: string };

export type FileProblem = { message: string; path: string; line?: number };

export type FileState = {
  path: string;
  /** Differs whenever there is something new to show. */
  version: string;
  /** Differs only when a part that the page can edit does. A save names the one that it started from. */
  revision: string;
  /** The file that each read-only schema comes from, by the schema's id. */
  readOnly: Record<string, string>;
};

export type DraftOnDisk = FileState & { draft: Draft };
export type UnreadableDraft = { path: string; version: string; problems: FileProblem[] };

export type SaveRequest = {
  /** Without it, a new draft file is made. */
  path?: string;
  revision?: string;
  draft: Draft;
  /** Writes a table that came from a workbook to a new CSV file. */
  asCsv?: boolean;
};

export type SaveResult =
  | ({ status: 'saved' } & Omit<FileState, 'version'>)
  | { status: 'changed' }
  | { status: 'workbook'; path: string }
  | { status: 'needs-attachments'; hashes: string[] };

export const attachmentsOf = ({ messages, cases }: Draft): FileRef[] => [
  ...messages.flatMap(({ files }) => files),
  ...(cases?.files ?? []),
];

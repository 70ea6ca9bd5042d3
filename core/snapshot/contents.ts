import type { Draft, Message } from '../draft/draft.ts';
import type { Snapshot } from './snapshot.ts';

export const filesOf = (drafts: Draft[]): Message['files'] => [
  ...new Map(
    drafts
      .flatMap(({ messages, cases }) => [...messages.flatMap(({ files }) => files), ...(cases?.files ?? [])])
      .map((file) => [file.hash, file]),
  ).values(),
];

export type Contents = Pick<Snapshot, 'draft' | 'runs' | 'batch' | 'report'>;

export const draftsIn = ({ draft, runs, batch, report }: Contents): Draft[] => [
  draft,
  ...runs.map((run) => run.draft),
  ...(batch ? [batch.draft] : []),
  ...(report?.examples ?? []).map((example) => example.draft),
];

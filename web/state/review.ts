import { create } from 'zustand';
import type { Batch } from '../../core/cases/batch.ts';
import { acceptLabels, labelledAnswer, restoreLabels, reviewMarkOf } from '../../core/cases/labels.ts';
import { matchRows } from '../../core/cases/relabel.ts';
import type { Queue, QueuedCase } from '../../core/cases/review.ts';
import type { Reviewed } from '../../core/cases/review-answer.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { readJson } from '../../core/json/parse.ts';
import { stringify } from '../../core/json/stringify.ts';
import { asArray } from '../../core/json/value.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { dismissNotice, notifyError } from '../ui/notices.ts';
import { currentDraft, editDraft, useDraft } from './draft.ts';
import { recordStep, type Step, undoStep, useUndo } from './undo.ts';

export type Review = Queue & {
  batch: Batch;
  draftId: string;
  /** The position in `cases`. One past the last is the end. */
  at: number;
  /** Corrections that are not accepted yet, by the case's row in the batch. */
  corrections: ReadonlyMap<number, Reviewed>;
  steps: Step[];
};

/** The order is fixed at the start and outlives the screen, so that nothing moves under the reviewer. */
export const useReview = create<{ review?: Review }>(() => ({}));

const update = (change: (review: Review) => Partial<Review>): void =>
  useReview.setState(({ review }) => ({ review: review && { ...review, ...change(review) } }));

/** For each row of the batch: its row in the draft's table, and whether a person has accepted its labels. */
export function standingOf(
  batch: Batch,
  draft: Draft,
): { rows: (number | undefined)[]; isDone: (queued: QueuedCase) => boolean } {
  const rows = matchRows(batch.draft, draft);
  return { rows, isDone: ({ row }) => reviewMarkOf(draft.cases, rows[row]) !== undefined };
}

/** Corrections are kept in the tab until they are accepted, so that a reload loses none. */
const correctionsKey = ({ id }: Batch): string => `formwork.corrections.${id}`;

const keptCorrections = (batch: Batch): Map<number, Reviewed> =>
  new Map(asArray(readJson(tabStorage.getItem(correctionsKey(batch)) ?? '')) as [number, Reviewed][]);

export function startReview(batch: Batch, queue: Queue): void {
  const { id: draftId, draft } = useDraft.getState();
  const { rows, isDone } = standingOf(batch, draft);
  const present = queue.cases.filter(({ row }) => rows[row] !== undefined);
  const open = present.filter((queued) => !isDone(queued));
  const cases = [...open, ...present.filter(isDone)];
  const before = useReview.getState().review;
  const isSame = before?.batch.id === batch.id && before.draftId === draftId;
  const { corrections, steps } = isSame ? before : { corrections: keptCorrections(batch), steps: [] };
  useReview.setState({
    review: { ...queue, cases, batch, draftId, at: open.length > 0 ? 0 : cases.length, corrections, steps },
  });
}

export const goToCase = (at: number): void => update(({ cases }) => ({ at: Math.max(0, Math.min(at, cases.length)) }));

export function correctCase(row: number, corrected: Reviewed | undefined): void {
  update((review) => {
    const corrections = new Map(review.corrections);
    if (corrected) corrections.set(row, corrected);
    else corrections.delete(row);
    tabStorage.setItem(correctionsKey(review.batch), stringify([...corrections]));
    return { corrections };
  });
}

/** Writes the labels of the case on show, and goes to the next one that has none from a person. */
export function acceptCase(): void {
  const { review } = useReview.getState();
  const queued = review?.cases[review.at];
  if (!review || !queued) return;
  const { batch, draftId, cases, corrections, freeText } = review;
  const before = currentDraft();
  const { rows, isDone } = standingOf(batch, before);
  const row = rows[queued.row];
  if (row === undefined) return;
  const corrected = corrections.get(queued.row);
  const accepted = corrected ?? labelledAnswer(before, row, queued.answer).reviewed;
  const outcome = acceptLabels(before, row, { answer: queued.answer, accepted, sent: batch.draft, freeText });
  if ('problem' in outcome) {
    notifyError(outcome.problem);
    return;
  }
  editDraft(() => outcome.draft);
  const rowNow = (): number | undefined => matchRows(batch.draft, currentDraft())[queued.row];
  const step: Step = {
    text: `Accepted case ${row + 1}.`,
    drafts: [],
    isAvailable: () => useDraft.getState().id === draftId && rowNow() !== undefined,
    async undo() {
      editDraft((draft) => restoreLabels(draft, rowNow() as number, outcome.change));
      if (useReview.getState().review?.batch.id !== batch.id) return undefined;
      correctCase(queued.row, corrected);
      update((now) => ({
        at: Math.max(
          0,
          now.cases.findIndex((other) => other.row === queued.row),
        ),
      }));
      return undefined;
    },
  };
  recordStep(step);
  // The queue has its own Undo, and a notice for each key would cover its buttons.
  dismissNotice();
  correctCase(queued.row, undefined);
  const next = cases.findIndex((other, index) => index > review.at && !isDone(other));
  update(({ steps }) => ({ at: next < 0 ? cases.length : next, steps: [...steps, step] }));
}

export const lastAcceptance = (steps: Step[], undoable: Step[]): Step | undefined =>
  steps.findLast((step) => undoable.includes(step));

export function undoAcceptance(): void {
  const step = lastAcceptance(useReview.getState().review?.steps ?? [], useUndo.getState().steps);
  if (step) void undoStep(step).then(dismissNotice);
}

import { create } from 'zustand';
import type { Draft } from '../../core/draft/draft.ts';
import { hashesIn, holdFiles } from '../platform/storage/file-locks.ts';
import { notify, notifyError } from '../ui/notices.ts';

export type Step = {
  /** What was done, as a sentence. */
  text: string;
  /** The drafts that undoing can bring back, whose attachments must stay. */
  drafts: unknown[];
  /** For an edit of the open draft. */
  edit?: { before: Draft; after: Draft };
  isAvailable?: () => boolean;
  /** May resolve to a notice, which is shown in place of the usual one. */
  undo: () => Promise<string | undefined>;
};

const MAX_STEPS = 100;

/** The removals and replacements made in this tab, the latest last. */
export const useUndo = create<{ steps: Step[] }>(() => ({ steps: [] }));

/** For each step, the functions that release its attachments and withdraw its notice. */
const releases = new WeakMap<Step, (() => void)[]>();

export function forgetStep(step: Step): void {
  for (const release of releases.get(step) ?? []) release();
  useUndo.setState(({ steps }) => ({ steps: steps.filter((other) => other !== step) }));
}

export function recordStep(step: Step): void {
  const { steps } = useUndo.getState();
  useUndo.setState({ steps: [...steps, step] });
  for (const old of steps.slice(0, 1 - MAX_STEPS)) forgetStep(old);
  releases.set(step, [
    holdFiles(step.drafts.flatMap(hashesIn)),
    notify({ text: step.text, action: { label: 'Undo', run: () => void undoStep(step) } }),
  ]);
}

export const availableStep = (): Step | undefined =>
  useUndo.getState().steps.findLast((step) => step.isAvailable?.() ?? true);

let isUndoing = false;

/** A step that fails stays, to be tried again. */
export async function undoStep(step: Step): Promise<void> {
  if (isUndoing || !useUndo.getState().steps.includes(step) || step.isAvailable?.() === false) return;
  isUndoing = true;
  try {
    const notice = await step.undo();
    forgetStep(step);
    notify({ text: notice ?? `Undone: ${step.text}` });
  } catch (error) {
    notifyError(error);
  } finally {
    isUndoing = false;
  }
}

export function undoLatest(): void {
  const step = availableStep();
  if (step) void undoStep(step);
  else notify({ text: 'There is nothing to undo.' });
}

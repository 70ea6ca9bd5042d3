import { create } from 'zustand';
import type { Draft } from '../../core/draft/draft.ts';
import { simulatedTurns, withoutSimulatedTurns } from '../../core/draft/simulated.ts';
import { editWithUndo, useDraft } from './draft.ts';
import { currentTarget } from './view.ts';

export type Choice = 'remove' | 'send' | 'cancel';

/** Set while the user is being asked about simulated turns. */
export const useSimulatedTurns = create<{ question?: { count: number; answer: (choice: Choice) => void } }>(() => ({}));

/** The turns that the user has agreed to send, each with its draft's id. */
const approved = new Set<string>();

const keysOf = (draft: Draft): string[] => simulatedTurns(draft).map((turn) => useDraft.getState().id + turn);

export const needsApproval = (draft: Draft): boolean =>
  currentTarget() !== 'simulator' && keysOf(draft).some((key) => !approved.has(key));

/** What to send in place of `draft`, which is the open draft or one derived from it. Undefined if the user cancels. */
export async function approveTurns(draft: Draft): Promise<Draft | undefined> {
  if (!needsApproval(draft)) return draft;
  if (useSimulatedTurns.getState().question) return undefined;
  const keys = keysOf(draft);
  const draftId = useDraft.getState().id;
  const choice = await new Promise<Choice>((answer) =>
    useSimulatedTurns.setState({ question: { count: keys.length, answer } }),
  );
  useSimulatedTurns.setState({ question: undefined });
  if (choice === 'cancel' || useDraft.getState().id !== draftId) return undefined;
  if (choice === 'remove') {
    editWithUndo('Removed the simulated turns.', withoutSimulatedTurns);
    return withoutSimulatedTurns(draft);
  }
  for (const key of keys) approved.add(key);
  return draft;
}

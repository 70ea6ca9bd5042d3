import { create } from 'zustand';
import { type Draft, type Message, newDraft, newId, type Settings } from '../../core/draft/draft.ts';
import { notify } from '../ui/notices.ts';

type DraftState = {
  /** The key under which this tab alone stores the draft. */
  id: string;
  draft: Draft;
  untouched: boolean;
  /** The draft that this one began as a copy of, because another tab had it. */
  copyOf?: string;
  /** Why the last save failed. */
  saveProblem?: string;
};

export const useDraft = create<DraftState>(() => ({ id: newId(), draft: newDraft(), untouched: true }));

export const currentDraft = (): Draft => useDraft.getState().draft;

export function editDraft(change: Partial<Draft> | ((draft: Draft) => Draft)): void {
  useDraft.setState(({ draft }) => ({
    draft: typeof change === 'function' ? change(draft) : { ...draft, ...change },
    untouched: false,
  }));
}

export function editMessage(id: string, change: (message: Message) => Partial<Message>): void {
  editDraft((draft) => ({
    ...draft,
    messages: draft.messages.map((message) => (message.id === id ? { ...message, ...change(message) } : message)),
  }));
}

export function editSettings(change: Partial<Settings>): void {
  editDraft((draft) => ({ ...draft, settings: { ...draft.settings, ...change } }));
}

/** For a change that no editor's undo covers. Undoing restores the parts that it changed, and no others. */
export function editWithUndo(text: string, change: (draft: Draft) => Draft): void {
  const { id, draft: before } = useDraft.getState();
  const after = change(before);
  editDraft(after);
  const keys = Object.keys({ ...before, ...after }) as (keyof Draft)[];
  const differs = (key: keyof Draft): boolean =>
    before[key] !== after[key] && JSON.stringify(before[key]) !== JSON.stringify(after[key]);
  const changed = keys.filter(differs).map((key) => [key, before[key]] as const);
  const withdraw = notify({ text, action: { label: 'Undo', run: () => editDraft(Object.fromEntries(changed)) } });
  // Once those parts are edited again, undoing would take the newer work with it.
  const stop = useDraft.subscribe((now) => {
    if (now.id === id && changed.every(([key]) => now.draft[key] === after[key])) return;
    withdraw();
    stop();
  });
}

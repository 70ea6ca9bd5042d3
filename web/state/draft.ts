import { create } from 'zustand';
import { type Draft, type Message, newDraft, newId, type Settings } from '../../core/draft/draft.ts';
import { revertEdit } from '../../core/draft/revert.ts';
import { schemasById } from '../../core/folder/schemas.ts';
import type { TypedResult } from '../platform/storage/database.ts';
import { saveAside, withoutRows } from '../platform/storage/drafts.ts';
import { notify, notifyError } from '../ui/notices.ts';
import { readOnlyMessage, useFolder } from './folder.ts';
import { recordStep, type Step } from './undo.ts';

export type DraftState = {
  /** The key under which this tab alone stores the draft. */
  id: string;
  draft: Draft;
  untouched: boolean;
  /** The draft that this one began as a copy of, because another tab had it. */
  copyOf?: string;
  /** The name that such a copy takes at its first edit. */
  copyTitle?: string;
  typedResults?: TypedResult[];
  /** Why the last save failed. */
  saveProblem?: string;
};

export const useDraft = create<DraftState>(() => ({ id: newId(), draft: newDraft(), untouched: true }));

export const currentDraft = (): Draft => useDraft.getState().draft;

/** The first edit makes a copy a draft of its own, under a name that tells it from the original. */
function touch(change: Pick<DraftState, 'draft' | 'typedResults'>): void {
  const { draft: before, copyTitle } = useDraft.getState();
  const isRenamed = copyTitle !== undefined && change.draft.title === before.title;
  const draft = isRenamed ? { ...change.draft, title: copyTitle } : change.draft;
  useDraft.setState({ ...change, draft, untouched: false, copyTitle: undefined });
  if (isRenamed) notify({ text: `Your edits here are saved as “${copyTitle}”, separately from the other tab’s.` });
}

/** The source file of a read-only schema that the edit would change. */
function changedSource(before: Draft, after: Draft): string | undefined {
  const [old, edited] = [schemasById(before), schemasById(after)];
  const sources = Object.entries(useFolder.getState().file?.readOnly ?? {});
  return sources.find(([id]) => old.has(id) && edited.get(id) !== undefined && old.get(id) !== edited.get(id))?.[1];
}

export function editDraft(change: Partial<Draft> | ((draft: Draft) => Draft)): void {
  const before = currentDraft();
  const draft = typeof change === 'function' ? change(before) : { ...before, ...change };
  const source = changedSource(before, draft);
  if (source) notifyError(readOnlyMessage(source));
  else touch({ draft });
}

export function keepTypedResult(typed: TypedResult): void {
  const { draft, typedResults = [] } = useDraft.getState();
  const others = typedResults.filter(({ place, input }) => place !== typed.place || input !== typed.input);
  touch({ draft, typedResults: [...others, typed] });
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

export function switchSources(field: string, isOff: boolean): void {
  const others = currentDraft().sourcesOff?.filter((other) => other !== field) ?? [];
  const fields = isOff ? [...others, field] : others;
  editDraft({ sourcesOff: fields.length > 0 ? fields : undefined });
}

/** Makes the change from `before` to the open draft a step that can be undone, whatever is edited in between. */
export function recordEdit(text: string, before: Draft, title = before.title): Step {
  const { id, draft } = useDraft.getState();
  // A copy keeps the name that its first edit gave it.
  const after = { ...draft, title };
  const reverted = (): Draft | undefined => revertEdit(before, after, currentDraft());
  const step: Step = {
    text,
    drafts: [withoutRows(before)],
    edit: { before, after },
    isAvailable: () => useDraft.getState().id === id && JSON.stringify(reverted()) !== JSON.stringify(currentDraft()),
    async undo() {
      const earlier = reverted();
      if (earlier) return void editDraft(() => earlier);
      const title = await saveAside(before, 'earlier');
      return `That part has been edited since, so its earlier version is in your drafts as “${title}”.`;
    },
  };
  recordStep(step);
  return step;
}

/** For a removal or a replacement. `text` says what was done. */
export function editWithUndo(text: string, change: (draft: Draft) => Draft): void {
  const before = currentDraft();
  const after = change(before);
  editDraft(() => after);
  if (currentDraft() !== before || !useFolder.getState().file) recordEdit(text, before, after.title);
}

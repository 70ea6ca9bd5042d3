import { beforeEach, expect, test, vi } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import * as locks from '../platform/storage/draft-locks.ts';
import * as storage from '../platform/storage/drafts.ts';
import { useNotice } from '../ui/notices.ts';
import { currentDraft, editDraft, useDraft } from './draft.ts';
import { deleteDraft, openDraft, openSaved } from './saved-drafts.ts';
import { withFreshStores } from './testing.ts';

withFreshStores();

const saved = { id: 'saved', draft: { ...newDraft(), title: 'Invoices' }, untouched: false };

beforeEach(() => {
  vi.spyOn(storage, 'loadStored').mockImplementation(async (id) => (id === saved.id ? saved : undefined));
  vi.spyOn(storage, 'loadRows').mockResolvedValue(undefined);
  vi.spyOn(storage, 'freeTitle').mockResolvedValue('Invoices (copy)');
});

test('a saved draft opens as itself, and as a copy if another tab has it', async () => {
  vi.spyOn(locks, 'claim').mockResolvedValueOnce(() => {});
  await openSaved('saved');
  expect(useDraft.getState()).toMatchObject({ id: 'saved', copyOf: undefined });
  await openSaved('saved');
  expect(useDraft.getState()).toMatchObject({ copyOf: 'saved', untouched: true, draft: { title: 'Invoices' } });
  expect(useDraft.getState().id).not.toBe('saved');
});

test('a deleted draft leaves the open one', async () => {
  const before = currentDraft();
  await openSaved('gone');
  expect(currentDraft()).toBe(before);
  expect(useNotice.getState().error).toBe('That draft has been deleted.');
});

test.each([true, false])('unsaved edits are replaced only if the user agrees: %s', async (agrees) => {
  vi.stubGlobal('confirm', () => agrees);
  editDraft({ system: 'Unsaved' });
  useDraft.setState({ saveProblem: 'Full.' });
  expect(await openDraft(newDraft())).toBe(agrees);
  expect(currentDraft().system === 'Unsaved').toBe(!agrees);
});

test('a draft that is open in another tab is not deleted', async () => {
  vi.spyOn(locks, 'isClaimed').mockResolvedValue(true);
  await expect(deleteDraft('saved')).rejects.toThrow('open in another tab');
});

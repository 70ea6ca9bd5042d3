import { afterEach, beforeEach, vi } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import { useNotice } from '../ui/notices.ts';
import { useBatch } from './batch.ts';
import { useDraft } from './draft.ts';
import { useImport } from './import.ts';
import { useRun } from './run.ts';
import { useUndo } from './undo.ts';
import { useView } from './view.ts';

/** Gives each test of the calling file fresh stores, in a browser that has no locks. */
export function withFreshStores() {
  beforeEach(() => {
    vi.stubGlobal('navigator', {});
    for (const store of [useBatch, useDraft, useImport, useNotice, useRun, useUndo, useView])
      store.setState(store.getInitialState(), true);
    useDraft.setState({ draft: newDraft() });
  });
  afterEach(() => {
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });
}

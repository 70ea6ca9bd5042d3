import { OUTPUT_ID } from '../../core/draft/schemas.ts';
import { configQuery, queryClient } from '../platform/config.ts';
import { focusSoon } from '../ui/focus.ts';
import { dismissError, dismissNotice, notifyError } from '../ui/notices.ts';
import { watchPresses } from '../ui/presses.ts';
import { commitTyping } from '../ui/typing.ts';
import { keepAnalysed } from './analysis.ts';
import { useDraft } from './draft.ts';
import { clearRun } from './run.ts';
import { restoreDraft } from './saved-drafts.ts';
import { keepShownRun } from './shown-run.ts';
import { followTheme } from './theme.ts';
import { selectSchema, showScreenInAddress, useView } from './view.ts';

/** Makes the stores follow each other and the browser. */
function connectStores(): void {
  watchPresses();
  followTheme();
  showScreenInAddress();
  addEventListener('popstate', showScreenInAddress);
  addEventListener('beforeunload', commitTyping);
  document.addEventListener('visibilitychange', commitTyping);

  // Another draft opens without the last one's result, and on a schema that it uses.
  useDraft.subscribe(({ id, draft }, before) => {
    if (id === before.id) return;
    clearRun();
    selectSchema((!draft.output.enabled && draft.tools[0]?.id) || OUTPUT_ID);
  });

  // An audience has no use for the editor's notices. Afterwards the focus returns to the Present button.
  useView.subscribe(({ screen }, before) => {
    if (screen === before.screen) return;
    if (screen === 'present') {
      dismissNotice();
      dismissError();
    } else if (before.screen === 'present') focusSoon('#present-button');
  });
}

/** How long the first screen waits to learn whether a folder is served. */
const CONFIG_PATIENCE_MS = 500;

async function openFolder(): Promise<void> {
  const config = queryClient.ensureQueryData(configQuery).catch(() => undefined);
  const opened = config
    .then(async (known) => known?.folder && (await import('./folder-drafts.ts')).startFolder(known.folder))
    .catch(notifyError);
  if (await Promise.race([config, new Promise((resolve) => setTimeout(resolve, CONFIG_PATIENCE_MS))])) await opened;
}

/** The one call that start-up makes. Resolves once this tab's draft is open. */
export async function startStores(): Promise<void> {
  connectStores();
  await restoreDraft();
  await openFolder();
  keepAnalysed();
  void keepShownRun();
}

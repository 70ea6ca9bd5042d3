import { type ComponentType, type ReactElement, useState } from 'react';
import { useDraft } from '../draft/store.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { notifyError } from '../ui/notices.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useUndoKeys } from '../undo/keys.ts';
import { useShortcuts } from './commands.ts';
import { useFileDrop } from './drop.ts';
import { Header } from './Header.tsx';
import { closeDialog, type DialogName, useView } from './view.ts';
import { Workspace } from './Workspace.tsx';

const DIALOGS: Record<DialogName, ComponentType> = {
  'fix-all': onDemand(() => import('../schema/FixAllDialog.tsx')),
  setup: onDemand(() => import('../setup/SetupDialog.tsx')),
  narrow: onDemand(() => import('../result/NarrowDialog.tsx')),
  history: onDemand(() => import('../history/HistoryDialog.tsx')),
  share: onDemand(() => import('../share/ShareDialog.tsx')),
  import: onDemand(() => import('../import/ImportDialog.tsx')),
  commands: onDemand(() => import('./CommandPalette.tsx')),
};

const CasesView = onDemand(() => import('../cases/CasesView.tsx'));
const PresentView = onDemand(() => import('../present/PresentView.tsx'));

function giveUpDialog(message: string): void {
  closeDialog();
  notifyError(`${message}. Then reload the page.`);
}

export function App(): ReactElement {
  useShortcuts();
  useUndoKeys();
  useFileDrop();
  const dialog = useView((view) => view.dialog);
  const screen = useView((view) => view.screen);
  const draftId = useDraft(({ id }) => id);
  const isPresenting = screen === 'present';
  // Once it has been shown the editor stays mounted, which keeps its undo history through the other screens.
  const [hasEdited, setHasEdited] = useState(false);
  if (screen === 'editor' && !hasEdited) setHasEdited(true);
  const Open = dialog && DIALOGS[dialog];
  return (
    <>
      <div hidden={isPresenting} className="flex h-dvh flex-col overflow-hidden">
        <Header />
        {hasEdited && (
          <div hidden={screen !== 'editor'} className="flex min-h-0 flex-1 flex-col">
            <Workspace />
          </div>
        )}
        {screen === 'cases' && (
          <Boundary key={draftId}>
            <CasesView />
          </Boundary>
        )}
      </div>
      <Boundary key={dialog} onFailure={giveUpDialog}>
        {Open && <Open />}
      </Boundary>
      {isPresenting && (
        <Boundary>
          <PresentView />
        </Boundary>
      )}
    </>
  );
}

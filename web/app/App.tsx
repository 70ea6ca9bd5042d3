import { type ComponentType, type ReactElement, useState } from 'react';
import { useFileDrop } from '../features/import/drop.ts';
import { SimulatedTurnsDialog } from '../features/prompt/SimulatedTurnsDialog.tsx';
import { useUndoKeys } from '../features/undo/keys.ts';
import { useDraft } from '../state/draft.ts';
import { useFolder } from '../state/folder.ts';
import { closeDialog, type DialogName, useView } from '../state/view.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { notifyError } from '../ui/notices.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { useShortcuts } from './commands.ts';
import { Header } from './Header.tsx';
import { Workspace } from './Workspace.tsx';

const DIALOGS: Record<DialogName, ComponentType> = {
  'fix-all': onDemand(() => import('../features/schema/FixAllDialog.tsx')),
  setup: onDemand(() => import('../features/setup/SetupDialog.tsx')),
  fit: onDemand(() => import('../features/fit/FitDialog.tsx')),
  narrow: onDemand(() => import('../features/culprit/CulpritDialog.tsx')),
  history: onDemand(() => import('../features/history/HistoryDialog.tsx')),
  share: onDemand(() => import('../features/share/ShareDialog.tsx')),
  import: onDemand(() => import('../features/import/ImportDialog.tsx')),
  examples: onDemand(() => import('./ExamplesDialog.tsx')),
  commands: onDemand(() => import('./CommandPalette.tsx')),
};

const FileBar = onDemand(() => import('../features/folder/FileBar.tsx'));
const CasesView = onDemand(() => import('../features/cases/CasesView.tsx'));
const PresentView = onDemand(() => import('../features/present/PresentView.tsx'));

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
  const hasFolder = useFolder(({ name }) => name !== undefined);
  const isBlank = useFolder(({ file }) => file?.isBlank);
  const isPresenting = screen === 'present';
  // Once it has been shown the editor stays mounted, which keeps its undo history through the other screens.
  const [hasEdited, setHasEdited] = useState(false);
  if (screen === 'editor' && !hasEdited) setHasEdited(true);
  const Open = dialog && DIALOGS[dialog];
  return (
    <>
      <div hidden={isPresenting} className="flex h-dvh flex-col overflow-hidden">
        <Header />
        {hasFolder && <FileBar />}
        {hasEdited && !isBlank && (
          <div hidden={screen !== 'editor'} className="flex min-h-0 flex-1 flex-col">
            <Workspace />
          </div>
        )}
        {screen === 'cases' && !isBlank && (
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
      <SimulatedTurnsDialog />
    </>
  );
}

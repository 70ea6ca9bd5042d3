import { type ComponentType, lazy, type ReactElement, Suspense, useState } from 'react';
import { Boundary } from '../ui/Boundary.tsx';
import { useShortcuts } from './commands.ts';
import { useFileDrop } from './drop.ts';
import { Header } from './Header.tsx';
import { type DialogName, useView } from './view.ts';
import { Workspace } from './Workspace.tsx';

const DIALOGS: Record<DialogName, ComponentType> = {
  'fix-all': lazy(() => import('../schema/FixAllDialog.tsx')),
  setup: lazy(() => import('../setup/SetupDialog.tsx')),
  narrow: lazy(() => import('../result/NarrowDialog.tsx')),
  history: lazy(() => import('../history/HistoryDialog.tsx')),
  share: lazy(() => import('../share/ShareDialog.tsx')),
  import: lazy(() => import('../import/ImportDialog.tsx')),
  commands: lazy(() => import('./CommandPalette.tsx')),
};

const CasesView = lazy(() => import('../cases/CasesView.tsx'));
const PresentView = lazy(() => import('../present/PresentView.tsx'));

export function App(): ReactElement {
  useShortcuts();
  useFileDrop();
  const dialog = useView((view) => view.dialog);
  const screen = useView((view) => view.screen);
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
          <Boundary>
            <Suspense>
              <CasesView />
            </Suspense>
          </Boundary>
        )}
      </div>
      <Boundary key={dialog}>
        <Suspense>{Open && <Open />}</Suspense>
      </Boundary>
      {isPresenting && (
        <Boundary>
          <Suspense>
            <PresentView />
          </Suspense>
        </Boundary>
      )}
    </>
  );
}

import { type ComponentType, lazy, type ReactElement, Suspense, useState } from 'react';
import { Boundary } from '../ui/Boundary.tsx';
import { NoticeBar } from '../ui/NoticeBar.tsx';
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
  commands: lazy(() => import('./CommandPalette.tsx')),
};

const PresentView = lazy(() => import('../present/PresentView.tsx'));

export function App(): ReactElement {
  useShortcuts();
  useFileDrop();
  const dialog = useView((view) => view.dialog);
  const isPresenting = useView((view) => view.isPresenting);
  // Once it has been shown the editor stays mounted, which keeps its undo history through a presentation.
  const [hasEdited, setHasEdited] = useState(false);
  if (!isPresenting && !hasEdited) setHasEdited(true);
  const Open = dialog && DIALOGS[dialog];
  return (
    <>
      {hasEdited && (
        <div hidden={isPresenting} className="flex h-dvh flex-col overflow-hidden">
          <Header />
          <Workspace />
        </div>
      )}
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
      <NoticeBar />
    </>
  );
}

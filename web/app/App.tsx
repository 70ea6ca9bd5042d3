import { type ComponentType, lazy, type ReactElement, Suspense } from 'react';
import { Boundary } from '../ui/Boundary.tsx';
import { NoticeBar } from '../ui/NoticeBar.tsx';
import { useShortcuts } from './commands.ts';
import { Header } from './Header.tsx';
import { type DialogName, useView } from './view.ts';
import { Workspace } from './Workspace.tsx';

const DIALOGS: Record<DialogName, ComponentType> = {
  'fix-all': lazy(() => import('../schema/FixAllDialog.tsx')),
  setup: lazy(() => import('../setup/SetupDialog.tsx')),
  narrow: lazy(() => import('../result/NarrowDialog.tsx')),
  commands: lazy(() => import('./CommandPalette.tsx')),
};

export function App(): ReactElement {
  useShortcuts();
  const dialog = useView((view) => view.dialog);
  const Open = dialog && DIALOGS[dialog];
  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      <Header />
      <Workspace />
      {Open && (
        <Boundary key={dialog}>
          <Suspense>
            <Open />
          </Suspense>
        </Boundary>
      )}
      <NoticeBar />
    </div>
  );
}

import { History, Import, Share2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { SignOutButton } from '../features/access/SignOutButton.tsx';
import { DraftMenu } from '../features/drafts/DraftMenu.tsx';
import { useConfig } from '../platform/config.ts';
import { goTo, openDialog, type Screen, useView } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { AppMenu } from './AppMenu.tsx';
import { goToSchema } from './commands.ts';
import { LocationMenu, ModelMenu } from './ModelMenu.tsx';
import { TargetMenu } from './TargetMenu.tsx';

const MODES: [Screen, label: string][] = [
  ['editor', 'Editor'],
  ['cases', 'Cases'],
  ['present', 'Present'],
];

function ModeSwitch(): ReactElement {
  const current = useView(({ screen }) => screen);
  return (
    <nav aria-label="Mode" className="flex shrink-0 rounded-lg bg-hover p-0.5">
      {MODES.map(([screen, label]) => (
        <button
          key={screen}
          id={`${screen}-button`}
          type="button"
          aria-pressed={screen === current}
          className="h-6.5 rounded-md px-2 font-medium text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-sm aria-pressed:ring-1 aria-pressed:ring-edge sm:px-3.5"
          onClick={() => goTo(screen)}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}

/** One row, with the modes in its middle. A narrow window breaks it in two after them. */
export function Header(): ReactElement {
  const access = useConfig()?.access;
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1.5 border-b px-2 py-1.5">
      <Button look="primary" className="-top-10 fixed left-3 z-50 focus:top-2" onClick={goToSchema}>
        Skip to the schema
      </Button>
      <h1 className="sr-only">Formwork</h1>
      <div className="flex min-w-0 flex-1 basis-0 items-center gap-0.5">
        <AppMenu />
        <DraftMenu />
        <Button icon={Import} aria-label="Import" onClick={() => openDialog('import')}>
          <span className="max-sm:hidden">Import</span>
        </Button>
      </div>
      <ModeSwitch />
      <div className="flex min-w-0 basis-full items-center justify-end gap-1.5 lg:flex-1 lg:basis-0 xl:min-w-fit">
        <ModelMenu />
        <LocationMenu />
        <TargetMenu />
        <div className="flex max-lg:ml-auto">
          <Button icon={History} aria-label="History" onClick={() => openDialog('history')}>
            <span className="max-sm:hidden lg:max-xl:hidden">History</span>
          </Button>
          <Button icon={Share2} aria-label="Share" onClick={() => openDialog('share')}>
            <span className="max-sm:hidden lg:max-xl:hidden">Share</span>
          </Button>
          <SignOutButton access={access} />
        </div>
      </div>
    </header>
  );
}

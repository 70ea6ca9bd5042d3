import { Command, History, Import, Moon, Presentation, Share2, Sun, Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { DraftMenu } from '../features/drafts/DraftMenu.tsx';
import { ExamplesMenu } from '../features/examples/ExamplesMenu.tsx';
import { toggleTheme, useIsDark } from '../state/theme.ts';
import { goTo, openDialog, useView } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { shortcutName } from '../ui/keys.ts';
import { goToSchema } from './commands.ts';
import { LocationMenu, ModelMenu } from './ModelMenu.tsx';
import { TargetMenu } from './TargetMenu.tsx';

export function Header(): ReactElement {
  const isDark = useIsDark();
  const isOnCases = useView(({ screen }) => screen === 'cases');
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-2">
      <Button look="primary" className="-top-10 fixed left-3 z-50 focus:top-2" onClick={goToSchema}>
        Skip to the schema
      </Button>
      <div className="flex min-w-0 flex-1 basis-0 items-center gap-0.5">
        <img src="/favicon.svg" alt="" className="size-5.5" />
        <h1 className="mr-2 ml-1.5 font-semibold text-[15px] tracking-tight max-xl:sr-only">Formwork</h1>
        <DraftMenu />
        <ExamplesMenu />
        <Button icon={Import} aria-label="Import" onClick={() => openDialog('import')}>
          <span className="max-lg:hidden">Import</span>
        </Button>
      </div>
      <div className="flex min-w-0 items-center gap-1.5 max-md:order-last max-md:w-full">
        <ModelMenu />
        <LocationMenu />
        <TargetMenu />
      </div>
      <div className="flex items-center justify-end gap-0.5 md:flex-1 md:basis-0">
        <Button
          icon={Table2}
          aria-label="Cases"
          aria-pressed={isOnCases}
          onClick={() => goTo(isOnCases ? 'editor' : 'cases')}
        >
          <span className="max-xl:hidden">Cases</span>
        </Button>
        <Button icon={History} aria-label="History" onClick={() => openDialog('history')}>
          <span className="max-xl:hidden">History</span>
        </Button>
        <Button icon={Share2} aria-label="Share" onClick={() => openDialog('share')}>
          <span className="max-xl:hidden">Share</span>
        </Button>
        <Button id="present-button" icon={Presentation} aria-label="Present" onClick={() => goTo('present')}>
          <span className="max-xl:hidden">Present</span>
        </Button>
        <Button
          icon={Command}
          label={`Commands (${shortcutName('K')})`}
          className="max-md:hidden"
          onClick={() => openDialog('commands')}
        />
        <Button icon={isDark ? Sun : Moon} label={isDark ? 'Light theme' : 'Dark theme'} onClick={toggleTheme} />
      </div>
    </header>
  );
}

import { Command, type LucideIcon, Moon, Shapes, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { toggleTheme, useIsDark } from '../state/theme.ts';
import { openDialog } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { shortcutName } from '../ui/keys.ts';
import { Popover } from '../ui/Popover.tsx';

type Item = { label: string; icon: LucideIcon; shortcut?: string; run: () => void };

/** Under the logo: what belongs to no draft and no mode. */
export function AppMenu(): ReactElement {
  const isDark = useIsDark();
  const items: Item[] = [
    { label: 'Examples', icon: Shapes, run: () => openDialog('examples') },
    { label: 'Commands', icon: Command, shortcut: shortcutName('K'), run: () => openDialog('commands') },
    { label: isDark ? 'Light theme' : 'Dark theme', icon: isDark ? Sun : Moon, run: toggleTheme },
  ];
  const trigger = (
    <Button id="app-menu" aria-label="Formwork menu" className="px-1!">
      <img src="/favicon.svg" alt="" className="size-5.5" />
      <span className="font-semibold text-[15px] text-ink tracking-tight max-xl:hidden">Formwork</span>
    </Button>
  );
  return (
    <Popover label="Formwork menu" trigger={trigger} className="w-56 p-1">
      {(close) =>
        items.map(({ label, icon, shortcut, run }) => (
          <Button
            key={label}
            icon={icon}
            className="justify-start! text-ink!"
            onClick={() => {
              close();
              // A dialog returns the focus to where it was, and this item is about to go.
              document.getElementById('app-menu')?.focus();
              run();
            }}
          >
            {label}
            {shortcut && (
              <kbd aria-hidden className="ml-auto font-sans text-muted text-xs">
                {shortcut}
              </kbd>
            )}
          </Button>
        ))
      }
    </Popover>
  );
}

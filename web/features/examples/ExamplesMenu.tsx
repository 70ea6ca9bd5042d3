import { Shapes } from 'lucide-react';
import type { ReactElement } from 'react';
import { EXAMPLES } from '../../../core/examples/gallery.ts';
import { Button } from '../../ui/Button.tsx';
import { Chooser } from '../../ui/Chooser.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { openExample } from './open.ts';

const FullExample = onDemand(() => import('./FullExample.tsx'), { isEssential: true });

export function ExamplesMenu(): ReactElement {
  const choices = EXAMPLES.map(({ id, title, about }) => ({ id, label: title, detail: about }));
  return (
    <Popover
      label="Examples"
      trigger={
        <Button icon={Shapes} aria-label="Examples">
          <span className="max-lg:hidden">Examples</span>
        </Button>
      }
    >
      {(close) => (
        <>
          <Chooser
            label="Find an example"
            choices={choices}
            onChoose={(id) => {
              openExample(id);
              close();
            }}
          />
          {/* Last in the markup, so that the search field takes the focus. */}
          <div className="order-first border-b bg-canvas p-2">
            <FullExample onOpen={close} />
          </div>
        </>
      )}
    </Popover>
  );
}

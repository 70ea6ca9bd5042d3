import { Shapes } from 'lucide-react';
import type { ReactElement } from 'react';
import { EXAMPLES } from '../../../core/examples/gallery.ts';
import { Button } from '../../ui/Button.tsx';
import { Chooser } from '../../ui/Chooser.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { openExample } from './open.ts';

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
        <Chooser
          label="Find an example"
          choices={choices}
          onChoose={(id) => {
            openExample(id);
            close();
          }}
        />
      )}
    </Popover>
  );
}

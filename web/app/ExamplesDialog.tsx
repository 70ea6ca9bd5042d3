import type { ReactElement } from 'react';
import { EXAMPLES } from '../../core/examples/gallery.ts';
import FullExample from '../features/examples/FullExample.tsx';
import { openExample } from '../features/examples/open.ts';
import { closeDialog } from '../state/view.ts';
import { Chooser } from '../ui/Chooser.tsx';
import { Dialog } from '../ui/Dialog.tsx';

export default function ExamplesDialog(): ReactElement {
  const choices = EXAMPLES.map(({ id, title, about }) => ({ id, label: title, detail: about }));
  function choose(id: string): void {
    closeDialog();
    openExample(id);
  }
  return (
    <Dialog title="Examples" onClose={closeDialog}>
      <div className="-m-4">
        <div className="border-b bg-canvas p-2">
          <FullExample onOpen={closeDialog} />
        </div>
        <Chooser label="Find an example" choices={choices} onChoose={choose} />
      </div>
    </Dialog>
  );
}

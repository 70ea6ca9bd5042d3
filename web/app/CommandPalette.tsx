import type { ReactElement } from 'react';
import { withoutBackticks } from '../../core/wording.ts';
import { availableStep } from '../state/undo.ts';
import { closeDialog } from '../state/view.ts';
import { Chooser } from '../ui/Chooser.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { shortcutName } from '../ui/keys.ts';
import { COMMANDS, UNDO } from './commands.ts';

export default function CommandPalette(): ReactElement {
  const choices = COMMANDS.map(({ label, key, shift }, index) => ({
    id: String(index),
    label,
    detail:
      COMMANDS[index] === UNDO ? withoutBackticks(availableStep()?.text ?? 'There is nothing to undo.') : undefined,
    aside: key && shortcutName(key, shift),
  }));
  function choose(id: string): void {
    closeDialog();
    // Once the dialog has handed the focus back, so that a command can move it.
    setTimeout(() => COMMANDS[Number(id)]?.run());
  }
  return (
    <Dialog
      title="Commands"
      onClose={closeDialog}
      footer={<p className="mr-auto text-muted text-xs">In the editor, Escape lets Tab move on to the next control.</p>}
    >
      <div className="-m-4">
        <Chooser label="Find a command" choices={choices} onChoose={choose} />
      </div>
    </Dialog>
  );
}

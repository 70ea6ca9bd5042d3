import type { ReactElement } from 'react';
import { withoutBackticks } from '../../core/wording.ts';
import { currentDraft } from '../state/draft.ts';
import { availableStep } from '../state/undo.ts';
import { chooseScenario, closeDialog, currentTarget, goTo, useView } from '../state/view.ts';
import { Chooser } from '../ui/Chooser.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { shortcutName } from '../ui/keys.ts';
import { COMMANDS, type Command, UNDO } from './commands.ts';
import { outcomesFor } from './scenarios.ts';

function simulatorCommands(): Command[] {
  if (currentTarget() !== 'simulator') return [];
  const outcomes = outcomesFor(currentDraft())
    .filter(({ needs }) => !needs)
    .map(({ id, label }) => ({
      label: `Simulate: ${label}`,
      run: () => {
        goTo('editor');
        chooseScenario(id);
      },
    }));
  const clear = { label: 'Clear the simulated outcome', run: () => chooseScenario(undefined) };
  return useView.getState().simulate ? [clear, ...outcomes] : outcomes;
}

export default function CommandPalette(): ReactElement {
  const commands = [...COMMANDS, ...simulatorCommands()];
  const choices = commands.map(({ label, key, shift }, index) => ({
    id: String(index),
    label,
    detail:
      commands[index] === UNDO ? withoutBackticks(availableStep()?.text ?? 'There is nothing to undo.') : undefined,
    aside: key && shortcutName(key, shift),
  }));
  function choose(id: string): void {
    closeDialog();
    // Once the dialog has handed the focus back, so that a command can move it.
    setTimeout(() => commands[Number(id)]?.run());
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

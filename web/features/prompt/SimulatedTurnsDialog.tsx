import type { ReactElement } from 'react';
import { pluralize } from '../../../core/wording.ts';
import { type Choice, useSimulatedTurns } from '../../state/simulated-turns.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { isRepeatPress } from '../../ui/presses.ts';

export function SimulatedTurnsDialog(): ReactElement | undefined {
  const question = useSimulatedTurns((state) => state.question);
  if (!question) return undefined;
  const { count, answer } = question;
  const them = count === 1 ? 'it' : 'them';
  const choose = (choice: Choice) => (): void => void (isRepeatPress() || answer(choice));
  const footer = (
    <>
      <Button onClick={choose('cancel')}>Cancel</Button>
      <Button look="outline" onClick={choose('send')}>
        Send anyway
      </Button>
      <Button data-autofocus look="primary" onClick={choose('remove')}>
        Remove {them} and run
      </Button>
    </>
  );
  return (
    <Dialog title="Send simulated turns to a real model?" onClose={() => answer('cancel')} footer={footer}>
      <p>
        This conversation has {pluralize(count, 'turn')} from the simulator or an example’s sample answer. A real model
        would take {them} for its own words and build on {them}.
      </p>
      <p className="text-muted">
        Removing {them} also removes the tool results and corrections sent in reply. Your own messages stay, and you can
        undo it.
      </p>
    </Dialog>
  );
}

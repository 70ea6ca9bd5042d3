import { Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { withoutBackticks } from '../../../core/wording.ts';
import { availableStep, undoLatest, useUndo } from '../../state/undo.ts';
import { Button } from '../../ui/Button.tsx';

/** Names the step that it would undo. Nothing is drawn while there is none. */
export function UndoButton(): ReactElement | null {
  const step = useUndo(availableStep);
  if (!step) return null;
  return (
    <Button icon={Undo2} className="max-w-full shrink!" onClick={undoLatest}>
      <span className="truncate">Undo: {withoutBackticks(step.text)}</span>
    </Button>
  );
}

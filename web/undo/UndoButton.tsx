import { Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { withoutBackticks } from '../../core/wording.ts';
import { Button } from '../ui/Button.tsx';
import { availableStep, undoLatest, useUndo } from './store.ts';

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

import { Pin } from 'lucide-react';
import type { ReactElement } from 'react';
import { changeRun, useIsPinned } from '../../state/history.ts';
import { Button } from '../../ui/Button.tsx';

export function PinButton({ id }: { id: string }): ReactElement | null {
  const pinned = useIsPinned(id);
  if (typeof pinned !== 'boolean') return null;
  return (
    <Button
      icon={Pin}
      label="Pin for presenting and sharing"
      aria-pressed={pinned}
      className={pinned ? '*:fill-current' : ''}
      onClick={() => changeRun(id, { pinned: !pinned })}
    />
  );
}

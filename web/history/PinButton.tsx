import { useQuery } from '@tanstack/react-query';
import { Pin } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../ui/Button.tsx';
import { changeRun, summariesQuery } from './runs.ts';

export function PinButton({ id }: { id: string }): ReactElement | null {
  const { data: pinned } = useQuery({
    ...summariesQuery,
    staleTime: Number.POSITIVE_INFINITY,
    select: (all) => all.find((run) => run.id === id)?.pinned,
  });
  if (pinned === undefined) return null;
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

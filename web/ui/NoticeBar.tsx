import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from './Button.tsx';
import { dismissError, dismissNotice, type Notice, useNotice } from './notices.ts';
import { Prose } from './Prose.tsx';
import { type Tone, ToneIcon } from './Tone.tsx';

function Line({ text, action, tone, onDismiss }: Notice & { tone: Tone; onDismiss: () => void }): ReactElement {
  const act = (): void => {
    onDismiss();
    action?.run();
  };
  return (
    <div className="floating pointer-events-auto flex max-w-xl items-center gap-2 py-1.5 pr-1.5 pl-3">
      <ToneIcon tone={tone} />
      <p>
        <Prose>{text}</Prose>
      </p>
      {action && (
        <Button look="outline" onClick={act}>
          {action.label}
        </Button>
      )}
      <Button icon={X} label="Dismiss" onClick={onDismiss} />
    </div>
  );
}

export function NoticeBar(): ReactElement {
  const { notice, error } = useNotice();
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-28 z-[60] flex flex-col items-center gap-2 md:bottom-24 md:items-end md:[body:has(aside)_&]:right-75 print:hidden"
    >
      {notice && <Line {...notice} tone="good" onDismiss={dismissNotice} />}
      {error && <Line text={error} tone="error" onDismiss={dismissError} />}
    </div>
  );
}

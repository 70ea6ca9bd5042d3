import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from './Button.tsx';
import { dismissNotice, useNotice } from './notices.ts';
import { Prose } from './Prose.tsx';
import { ToneIcon } from './Tone.tsx';

export function NoticeBar(): ReactElement {
  const { notice } = useNotice();
  const act = (): void => {
    dismissNotice();
    notice?.action?.run();
  };
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-28 z-[60] flex justify-center md:bottom-24 md:justify-end md:[body:has(aside)_&]:right-75 print:hidden"
    >
      {notice && (
        <div className="floating pointer-events-auto flex max-w-xl items-center gap-2 py-1.5 pr-1.5 pl-3">
          <ToneIcon tone={notice.isError ? 'error' : 'good'} />
          <p>
            <Prose>{notice.text}</Prose>
          </p>
          {notice.action && (
            <Button look="outline" onClick={act}>
              {notice.action.label}
            </Button>
          )}
          <Button icon={X} label="Dismiss" onClick={dismissNotice} />
        </div>
      )}
    </div>
  );
}

import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './Button.tsx';

type Props = { title: string; onClose: () => void; wide?: boolean; footer?: ReactNode; children: ReactNode };

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, footer, children }: Props): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onClose={onClose}
      className={`floating mx-auto mt-[7vh] max-h-[86vh] w-[calc(100vw-24px)] flex-col text-ink backdrop:bg-[rgb(10_12_18/0.45)] open:flex ${wide ? 'max-w-5xl' : 'max-w-2xl'}`}
    >
      <header className="flex shrink-0 items-center justify-between border-b py-2 pr-2 pl-4">
        <h2 id={titleId} className="font-semibold text-[15px]">
          {title}
        </h2>
        <Button icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="min-h-0 space-y-4 overflow-auto p-4">{children}</div>
      {footer && (
        <footer className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5">
          {footer}
        </footer>
      )}
    </dialog>
  );
}

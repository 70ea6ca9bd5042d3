import type { ReactElement } from 'react';

export function Key({ children }: { children: string }): ReactElement {
  return (
    <kbd
      aria-hidden
      className="rounded border border-current/35 px-1 font-sans text-[11px] leading-4 pointer-coarse:hidden max-sm:hidden"
    >
      {children}
    </kbd>
  );
}

import { Popover as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';

type Props = {
  trigger: ReactElement;
  label: string;
  align?: 'start' | 'end';
  className?: string;
  children: (close: () => void) => ReactNode;
};

export function Popover({ trigger, label, align = 'start', className = 'w-80', children }: Props): ReactElement {
  const [open, setOpen] = useState(false);
  // Focus goes back to the trigger unless the choice has sent it elsewhere, such as into the editor.
  const keepFocus = (event: Event): void => void (document.activeElement !== document.body && event.preventDefault());
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={keepFocus}
          className={`floating flex max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-16px)] flex-col overflow-auto ${className}`}
        >
          {open && children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

import { Popover } from 'radix-ui';
import { type ReactElement, type ReactNode, useMemo } from 'react';

type Props = {
  anchor: HTMLElement;
  label: string;
  align?: 'start' | 'end';
  className?: string;
  onClose: () => void;
  children: ReactNode;
};

export default function PopoverPanel({
  anchor,
  label,
  align = 'start',
  className = 'w-80',
  onClose,
  children,
}: Props): ReactElement {
  const anchorRef = useMemo(() => ({ current: anchor }), [anchor]);
  // Focus goes back to the trigger unless the choice has sent it elsewhere, such as into the editor.
  function returnFocus(event: Event): void {
    event.preventDefault();
    if (document.activeElement === document.body) anchor.focus();
  }
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchorRef} />
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
          // Escape cancels an edit first.
          onEscapeKeyDown={(event) => (event.target as Element).hasAttribute('data-typing') && event.preventDefault()}
          // The trigger closes it by itself.
          onInteractOutside={(event) => anchor.contains(event.target as Node) && event.preventDefault()}
          className={`floating flex max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-16px)] flex-col overflow-auto ${className}`}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

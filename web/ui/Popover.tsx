import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Boundary } from './Boundary.tsx';
import { onDemand } from './onDemand.tsx';

const PopoverPanel = onDemand(() => import('./PopoverPanel.tsx'), { isEssential: true });

type Props = {
  trigger: ReactElement<ComponentProps<'button'>>;
  label: string;
  align?: 'start' | 'end';
  className?: string;
  children: (close: () => void) => ReactNode;
};

export function Popover({ trigger, children, ...panel }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const anchor = useRef<HTMLButtonElement>(null);
  const close = (): void => setOpen(false);

  return (
    <>
      {cloneElement(trigger, {
        ref: anchor,
        'aria-haspopup': 'dialog',
        'aria-expanded': isOpen,
        onClick: () => setOpen(!isOpen),
      })}
      {isOpen && anchor.current && (
        <Boundary>
          <PopoverPanel {...panel} anchor={anchor.current} onClose={close}>
            {children(close)}
          </PopoverPanel>
        </Boundary>
      )}
    </>
  );
}

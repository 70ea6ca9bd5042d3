import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

const LOOKS = {
  primary: 'bg-accent font-medium text-on-accent enabled:hover:brightness-110',
  outline: 'border border-edge bg-surface font-medium enabled:hover:bg-hover',
  quiet:
    'text-muted enabled:hover:bg-hover enabled:hover:text-ink aria-expanded:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent',
};

export type ButtonProps = ComponentProps<'button'> & {
  look?: keyof typeof LOOKS;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
};

export function Button({
  look = 'quiet',
  icon: Icon,
  label,
  children,
  className = '',
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label ?? rest['aria-label']}
      className={`inline-flex h-7 min-w-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md disabled:opacity-50 ${children ? 'px-2' : ''} ${LOOKS[look]} ${className}`}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

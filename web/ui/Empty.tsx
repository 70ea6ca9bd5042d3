import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-2 p-8 text-center">
      <div className="mb-1 rounded-xl border bg-canvas p-3 text-muted">
        <Icon className="size-5!" />
      </div>
      <p className="font-medium">{title}</p>
      <div className="max-w-xs space-y-3 text-muted">{children}</div>
    </div>
  );
}

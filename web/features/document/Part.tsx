import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Callout, type Tone } from '../../ui/Tone.tsx';

type Props = { icon: LucideIcon; title: string; tools?: ReactNode; zoom?: number; children: ReactNode };

/** One part of the input, under a heading that stays in view however it is scrolled. */
export function Part({ icon: Icon, title, tools, zoom = 1, children }: Props): ReactElement {
  return (
    <div className="min-w-full" style={{ width: `${100 * zoom}cqw` }}>
      <div className="sticky top-0 left-0 z-10 flex h-9 w-[100cqw] items-center gap-1.5 border-b bg-surface pr-1 pl-3 text-muted text-xs">
        <Icon />
        <bdi className="mr-auto truncate font-medium" title={title}>
          {title}
        </bdi>
        {tools}
      </div>
      {children}
    </div>
  );
}

export function Note({ tone = 'hint', text }: { tone?: Tone; text: string }): ReactElement {
  return (
    <div className="sticky left-0 w-[100cqw] p-3 not-last:pb-0">
      <Callout tone={tone} text={text} />
    </div>
  );
}

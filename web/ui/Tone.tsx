import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Prose } from './Prose.tsx';

export const TONES = {
  good: { icon: CircleCheck, name: 'Success', text: 'text-good', fill: 'bg-good-soft' },
  error: { icon: CircleX, name: 'Error', text: 'text-bad', fill: 'bg-bad-soft' },
  warning: { icon: TriangleAlert, name: 'Warning', text: 'text-warn', fill: 'bg-warn-soft' },
  hint: { icon: Info, name: 'Note', text: 'text-accent', fill: 'bg-accent-soft' },
};
export type Tone = keyof typeof TONES;

export function ToneIcon({ tone, className = '' }: { tone: Tone; className?: string }): ReactElement {
  const { icon: Icon, name, text } = TONES[tone];
  return <Icon role="img" aria-label={name} className={`${text} ${className}`} />;
}

/** `text` may have code between backticks. */
export function Callout({ tone, text, children }: { tone: Tone; text?: string; children?: ReactNode }): ReactElement {
  return (
    <div className={`flex gap-2 rounded-md px-2.5 py-2 ${TONES[tone].fill}`}>
      <ToneIcon tone={tone} className="mt-[3px]" />
      <div className="min-w-0 flex-1 space-y-2 [overflow-wrap:anywhere]">{text ? <Prose>{text}</Prose> : children}</div>
    </div>
  );
}

import { PenLine } from 'lucide-react';
import type { ReactElement } from 'react';

const WORDING = {
  answer: ['Sample answer.', 'Written for this example, not from a call.'],
  batch: [
    'Sample batch.',
    'Written for this example, mistakes included, so it says nothing about Claude. Expected values are model-labelled.',
  ],
};

export function Sample({ of = 'answer' }: { of?: keyof typeof WORDING }): ReactElement {
  const [title, detail] = WORDING[of];
  return (
    <p className="flex shrink-0 gap-1.5 border-b bg-accent-soft px-3 py-1.5 text-xs">
      <PenLine className="mt-px text-accent" />
      <span>
        <b className="font-semibold">{title}</b> {detail}
      </span>
    </p>
  );
}

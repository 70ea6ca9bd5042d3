import { ArrowRight, Files } from 'lucide-react';
import type { ReactElement } from 'react';
import { openFullExample } from './open.ts';

export default function FullExample({ onOpen }: { onOpen?: () => void }): ReactElement {
  return (
    <button
      type="button"
      className="flex w-full shrink-0 items-center gap-2.5 rounded-lg border bg-surface px-3 py-2 text-left hover:border-accent"
      onClick={() => {
        openFullExample();
        onOpen?.();
      }}
    >
      <Files className="size-5! text-accent" />
      <span className="min-w-0 flex-1">
        <span className="block font-semibold">Open the full example</span>{' '}
        <span className="block text-muted text-xs">
          20 invoices as PDFs, with sources, review and a report. No account needed.
        </span>
      </span>
      <ArrowRight className="text-muted" />
    </button>
  );
}

import { type ReactElement, type ReactNode, useState } from 'react';
import { CodeView } from '../../ui/CodeView.tsx';
import { fileSize } from '../../ui/format.ts';
import { Scroller } from '../../ui/Scroller.tsx';

/** What is always taken out, any further remarks, and the snapshot's exact text on request. */
export function Contents({ text, children }: { text: string | undefined; children?: ReactNode }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <p className="text-muted">
        Keys, tokens and your project’s id are taken out.{children}{' '}
        <button type="button" aria-expanded={isOpen} className="text-accent underline" onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Hide' : 'See'} all of it{text && ` (${fileSize(text.length)})`}
        </button>
      </p>
      {isOpen && text && (
        <Scroller label="Snapshot" className="max-h-60 rounded-md border p-2">
          <CodeView text={text} />
        </Scroller>
      )}
    </>
  );
}

import type { ReactElement, ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Boundary } from '../../ui/Boundary.tsx';
import { useSources } from './context.ts';
import { InputPanel } from './InputPanel.tsx';

type Props = { slot?: string; favoursAnswer?: boolean; children: ReactNode };

/**
 * The input, while it is open, beside the answer that `children` show; above it where the pair is narrow. If the page has
 * an element with the id `slot`, the input goes there instead. Children with the class `stacked:hidden` make room.
 * With `favoursAnswer`, an input above takes half at most, and text no more than it needs.
 */
export function Pair({ slot, favoursAnswer, children }: Props): ReactElement {
  const sources = useSources();
  const outside = slot === undefined ? null : document.getElementById(slot);
  const hasFile = sources?.parts.some(({ kind }) => kind === 'file');
  const height = !favoursAnswer ? 'basis-3/5' : hasFile ? 'basis-1/2' : '@max-3xl:max-h-1/2';
  const look = outside ? 'flex-1' : `shrink-0 ${height} @3xl:basis-[55%] @3xl:border-r @max-3xl:border-b`;
  const input = sources?.isOpen && (
    <Boundary>
      <InputPanel sources={sources} className={look} />
    </Boundary>
  );
  return (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <div data-paired={input && !outside ? '' : undefined} className="flex min-h-0 flex-1 @3xl:flex-row flex-col">
        {outside ? createPortal(input, outside) : input}
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">{children}</div>
      </div>
    </div>
  );
}

import { createElement, Fragment, type ReactElement } from 'react';
import { unbroken } from './Unbroken.tsx';

/** Text with code between backticks. Nothing else is markup, so words from users and models stay words. */
export function Prose({ children }: { children: string }): ReactElement {
  const pieces = children
    .split(/`([^`]+)`/)
    .map((piece, index) =>
      index % 2 === 0
        ? unbroken(piece)
        : createElement(
            'code',
            { className: 'rounded bg-ink/[0.07] px-1 py-px font-mono text-[0.92em] [overflow-wrap:anywhere]' },
            piece,
          ),
    );
  return createElement(Fragment, null, ...pieces);
}

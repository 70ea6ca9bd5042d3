import type { ReactElement, ReactNode } from 'react';

const MAX_HANG_DEPTH = 24;

/** A line of code. As in the editor, where it wraps it goes on one level deeper than it began. */
export function Line({ text, colour }: { text: string; colour: (text: string) => ReactNode }): ReactElement {
  const hang = Math.min(text.search(/[^ ]|$/) + 2, MAX_HANG_DEPTH);
  return (
    <span className="block" style={{ paddingLeft: `${hang}ch`, textIndent: `${-hang}ch` }}>
      {colour(text)}
    </span>
  );
}

/** Each line keeps its line break, so the text reads and copies as it is. */
export function linesOf(text: string, colour: (text: string) => ReactNode): ReactElement[] {
  return Array.from(text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: line, index }) => (
    <Line key={index} text={line} colour={colour} />
  ));
}

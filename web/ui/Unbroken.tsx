import { createElement, Fragment, type ReactNode } from 'react';

/** A browser would end a line at the hyphen of a date or a code. */
const HYPHENATED = /(?<![\w-])(?=[\w-]{0,23}\d)(?=\w{1,22}-\w)([\w-]{3,24})(?![\w-])/;
const MAX_LENGTH = 2000;

/** Text whose dates and codes each stay on one line. */
export const Unbroken = ({ children }: { children: string }): ReactNode => unbroken(children);

export function unbroken(text: string): ReactNode {
  if (text.length > MAX_LENGTH || !text.includes('-')) return text;
  return text.split(HYPHENATED).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
}

const AFTER_PUNCTUATION = /(?<=[,(=.:])(?![\s\d])/;

export const withBreaks = (code: string): ReactNode[] =>
  code.split(AFTER_PUNCTUATION).flatMap((part) => (/[,(=.:]$/.test(part) ? [part, createElement('wbr')] : part));

/** Code that has no spaces, such as a path or compact JSON, wraps after its punctuation and not within a name. */
export const Breakable = ({ children }: { children: string }): ReactNode =>
  createElement(Fragment, null, ...withBreaks(children));

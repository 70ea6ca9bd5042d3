import { createElement, Fragment, memo, type ReactElement, type ReactNode } from 'react';
import { CopyButton } from './CopyButton.tsx';
import { linesOf } from './Lines.tsx';
import { unbroken, withBreaks } from './Unbroken.tsx';

const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*")(?=(\s*:)|)|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b/g;
export const MAX_COLOURED = 40_000;
const BLOCK = 8000;

export const colouring =
  (tokens: RegExp, classOf: (token: RegExpExecArray) => string) =>
  (text: string): ReactNode => {
    const pieces: ReactNode[] = [];
    let at = 0;
    for (const token of text.matchAll(tokens)) {
      const coloured = createElement('span', { className: classOf(token) }, unbroken(token[0]));
      pieces.push(...withBreaks(text.slice(at, token.index)), coloured);
      at = token.index + token[0].length;
    }
    return createElement(Fragment, null, ...pieces, ...withBreaks(text.slice(at)));
  };

export const colouredJson = colouring(JSON_TOKEN, ([, string, colon]) =>
  colon ? 'text-key' : string ? 'text-string' : 'text-literal',
);

/** Blocks that the browser lays out only when they come into view. Each ends with a line where one is near. */
function blocksOf(text: string): ReactElement[] {
  const blocks: ReactElement[] = [];
  for (let start = 0; start < text.length; ) {
    const lineEnd = text.slice(start + BLOCK, start + 2 * BLOCK).indexOf('\n');
    let end = start + BLOCK + lineEnd + 1;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    blocks.push(
      <span key={start} className="block [contain-intrinsic-size:auto_4000px] [content-visibility:auto]">
        {text.slice(start, end)}
      </span>,
    );
    start = end;
  }
  return blocks;
}

type Props = { text: string; label?: string; plain?: boolean; className?: string };

export const CodeView = memo(function CodeView({ text, label, plain, className = '' }: Props): ReactElement {
  return (
    <figure aria-label={label}>
      <pre
        className={`code whitespace-pre-wrap [overflow-wrap:anywhere] ${plain ? '[unicode-bidi:plaintext]' : ''} ${className}`}
      >
        {text.length > MAX_COLOURED ? blocksOf(text) : plain ? text : linesOf(text, colouredJson)}
      </pre>
    </figure>
  );
});

export function Snippet({ text, label }: { text: string; label?: string }): ReactElement {
  return (
    <div className="flex items-start rounded-md border bg-surface">
      <div className="min-w-0 flex-1 py-1 pl-2.5">
        <CodeView plain text={text} label={label} className="[text-indent:2ch_hanging_each-line]" />
      </div>
      <CopyButton text={text} />
    </div>
  );
}

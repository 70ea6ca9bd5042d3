import type { Range } from '../json/tree.ts';

/** A nested value's text as if it stood alone, and the way to put a changed one back in its place. */
export function excerpt(whole: string, { start, end }: Range): { text: string; replace: (text: string) => string } {
  const margin = /^[ \t]*/.exec(whole.slice(whole.lastIndexOf('\n', start) + 1, start))?.[0] ?? '';
  return {
    text: whole.slice(start, end).replaceAll(`\n${margin}`, '\n'),
    replace: (text) => whole.slice(0, start) + text.replace(/\n(?![\r\n])/g, `\n${margin}`) + whole.slice(end),
  };
}

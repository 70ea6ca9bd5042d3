import { withLf } from '../import/notes.ts';

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

/** `edited`, whose lines end in LF, with the byte order mark and line ends of `original`. */
export function withLineEndsOf(original: string, edited: string): string {
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  if (!original.includes('\r')) return mark + edited;
  const old = linesOf(original.slice(mark.length));
  const lines = linesOf(edited);
  const usual = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  // A file may mix line ends, so a line that is still there keeps its own.
  const restored = lines.map(
    (line, index) =>
      [old[index], old[index + old.length - lines.length]].find((each) => each && withLf(each) === line) ??
      line.replace('\n', usual),
  );
  return mark + restored.join('');
}

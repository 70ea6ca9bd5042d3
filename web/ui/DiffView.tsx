import { structuredPatch } from 'diff';
import { type ReactElement, useMemo } from 'react';

const MAX_LINES = 600;
const PATIENCE_MS = 400;
const LOOKS: Record<string, string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft' };

export function DiffView({
  title,
  before,
  after,
}: {
  title: string;
  before: string;
  after: string;
}): ReactElement | null {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', { context: 2, timeout: PATIENCE_MS });
    return patch?.hunks
      .flatMap(({ lines: hunk, newStart }) => [`@line ${newStart}`, ...hunk])
      .map((text, key) => ({ text, key }));
  }, [before, after]);
  if (before === after) return null;
  return (
    <figure className="overflow-hidden rounded-md border">
      <figcaption className="caption border-b bg-canvas px-2.5 py-1.5">{title}</figcaption>
      <div className="code">
        {lines?.slice(0, MAX_LINES).map(({ text, key }) =>
          text.startsWith('@') ? (
            <div key={key} className="bg-canvas px-2.5 text-muted">
              {text.slice(1)}
            </div>
          ) : (
            <div key={key} className={`flex gap-2 px-2.5 ${LOOKS[text.charAt(0)] ?? ''}`}>
              <span className="w-2 shrink-0 select-none text-muted">{text.charAt(0)}</span>
              <span className="min-w-0 whitespace-pre-wrap [overflow-wrap:anywhere]">{text.slice(1)}</span>
            </div>
          ),
        )}
      </div>
      {(!lines || lines.length > MAX_LINES) && (
        <p className="border-t px-2.5 py-1.5 text-muted">
          {lines
            ? `${lines.length - MAX_LINES} more lines are not shown.`
            : 'There are too many changes to show line by line.'}
        </p>
      )}
    </figure>
  );
}

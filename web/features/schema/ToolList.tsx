import type { KeyboardEvent, ReactElement } from 'react';
import type { Tool } from '../../../core/draft/draft.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { editTool } from '../../state/tools.ts';
import { selectSchema } from '../../state/view.ts';
import { bringIntoView } from '../../ui/focus.ts';
import { ToneIcon } from '../../ui/Tone.tsx';

type RowProps = { tool: Tool; isCurrent: boolean };

function Row({ tool, isCurrent }: RowProps): ReactElement {
  const hasError = useAnalysis(({ analysis }) =>
    analysis?.findings.some(({ schemaId, severity }) => schemaId === tool.id && severity === 'error'),
  );
  const name = tool.name || 'unnamed';
  const tabIndex = isCurrent ? 0 : -1;
  return (
    <li
      ref={isCurrent ? bringIntoView : undefined}
      className={`flex items-stretch rounded-md ${isCurrent ? 'bg-accent-soft font-semibold' : 'hover:bg-hover'}`}
    >
      <button
        type="button"
        aria-current={isCurrent}
        tabIndex={tabIndex}
        className="flex min-h-6.5 min-w-0 flex-1 items-center gap-1.5 rounded-md px-2 text-left font-mono text-xs -outline-offset-2"
        onClick={() => selectSchema(tool.id)}
      >
        <span className="min-w-0 [overflow-wrap:anywhere]">{name}</span>
        {hasError && <ToneIcon tone="error" />}
      </button>
      <label
        title="A strict tool’s input always matches its schema"
        className="flex shrink-0 cursor-pointer items-center gap-1.5 pr-2 pl-1 font-normal text-muted text-xs"
      >
        Strict
        <input
          type="checkbox"
          role="switch"
          aria-label={`Strict: ${name}`}
          aria-checked={tool.strict}
          tabIndex={tabIndex}
          className="h-3.5 w-6 cursor-pointer appearance-none rounded-full border border-muted p-px before:block before:size-2.5 before:rounded-full before:bg-muted checked:border-accent checked:bg-accent checked:before:translate-x-2.5 checked:before:bg-on-accent forced-colors:appearance-auto"
          checked={tool.strict}
          onChange={({ target }) => editTool(tool, { strict: target.checked })}
        />
      </label>
    </li>
  );
}

/** Tab stops at one tool and its switch, and the arrow keys go to the others, so the schema stays a few keys away. */
export default function ToolList({ tools, current }: { tools: Tool[]; current: Tool }): ReactElement {
  function onKeyDown({ key, target, currentTarget, nativeEvent }: KeyboardEvent<HTMLElement>): void {
    const rows = [...currentTarget.children];
    const at = rows.findIndex((row) => row.contains(target as Node));
    const top = (row?: Element): number | undefined => row?.getBoundingClientRect().top;
    const columns = rows.filter((row) => top(row) === top(rows[0])).length;
    const moves = { ArrowDown: at + columns, ArrowUp: at - columns, ArrowRight: at + 1, ArrowLeft: at - 1 };
    const to = { ...moves, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    nativeEvent.preventDefault();
    const index = (to + rows.length) % rows.length;
    selectSchema(tools[index]?.id ?? '');
    rows[index]?.querySelector<HTMLElement>((target as Element).localName)?.focus();
  }
  // Columns are as wide as the longest name needs, so that names wrap only in a pane narrower than that.
  const longest = Math.max(12, ...tools.map(({ name }) => name.length));
  return (
    <ul
      aria-label="Tools"
      className={`grid max-h-[min(25dvh,21rem)] gap-x-1 overflow-auto border-b bg-canvas p-1 font-mono text-xs *:font-sans ${tools.length > 3 ? 'min-h-23 shrink-8 content-start' : 'shrink-0'}`}
      style={{ gridTemplateColumns: `repeat(auto-fit, minmax(min(100%, ${longest}ch + 5.75rem), 1fr))` }}
      onKeyDown={onKeyDown}
    >
      {tools.map((tool) => (
        <Row key={tool.id} tool={tool} isCurrent={tool === current} />
      ))}
    </ul>
  );
}

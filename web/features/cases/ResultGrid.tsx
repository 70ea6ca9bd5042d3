import { EqualNot, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { jobKey } from '../../../core/cases/batch.ts';
import { expectedColumnTest } from '../../../core/cases/headers.ts';
import { type Column, cellText, type Line } from '../../../core/cases/scorer.ts';
import { describePointer } from '../../../core/json/pointer.ts';
import { formatNumber, withoutBackticks } from '../../../core/wording.ts';
import { useIsPrinting } from '../../ui/printing.ts';
import { ToneIcon } from '../../ui/Tone.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { Letter } from './Letter.tsx';
import { verdictOf } from './verdict.ts';

type Props = {
  batch: Batch;
  columns: Column[];
  lines: Line[];
  differing: Map<number, Set<number>>;
  unsourcedOf: (line: Line) => string[] | undefined;
  onOpen: (line: Line) => void;
};

const LABEL = 'Results of the cases';
const MAX_PRINTED = 1000;
const MAX_CELL_LENGTH = 200;
const RUN_WIDTH = 108;
const CASE_WIDTH = 'min(36vw, 300px)';

const MAX_NAMED = 5;

function describeUnsourced(pointers: string[]): string {
  const names = pointers.slice(0, MAX_NAMED).map((pointer) => describePointer(pointer) || 'value');
  const more = pointers.length - names.length;
  return `Not in the document: ${names.join(', ')}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
}

function Cell({
  line: { cells, misses },
  column,
  index,
  differs,
  unsourced,
}: {
  line: Line;
  column: Column;
  index: number;
  differs?: boolean;
  unsourced: string[];
}): ReactElement {
  const miss = misses.find(({ pointer }) => pointer === column.pointer);
  const cell = cells[index];
  const text = cell === undefined ? '–' : cellText(cell).slice(0, MAX_CELL_LENGTH);
  const notFound = unsourced.filter((pointer) => `${pointer}/`.startsWith(`${column.pointer}/`));
  const remark = notFound.length > 0 ? describeUnsourced(notFound) : undefined;
  return (
    <span
      title={[miss ? `${text}, but expected ${miss.cell}` : text, remark].filter(Boolean).join('\n')}
      className={`flex h-full min-w-0 items-center gap-1.5 px-2 ${miss ? 'bg-bad-soft' : remark ? 'bg-warn-soft' : ''}`}
    >
      {miss ? <ToneIcon tone="error" /> : differs && <EqualNot role="img" aria-label="Differs" className="text-warn" />}
      {remark && <SearchX role="img" aria-label={remark} className="text-warn" />}
      <bdi
        className={`truncate ${cell === undefined || cell === 'null' ? 'text-muted' : ''} ${miss ? 'max-w-1/2 shrink-0' : ''}`}
      >
        {text}
      </bdi>
      {miss && (
        <>
          <span className="text-muted">≠</span>
          <bdi className="truncate text-muted">{miss.cell}</bdi>
        </>
      )}
    </span>
  );
}

export function ResultGrid({ batch: { draft }, columns, lines, differing, unsourcedOf, onOpen }: Props): ReactElement {
  const isPrinting = useIsPrinting();
  const { cases, variants = [], repeats = 1 } = draft;
  const isExpected = expectedColumnTest(draft);
  const inputs = (cases?.columns ?? []).flatMap((name, index) => (isExpected(name) ? [] : [index]));
  const grid = {
    gridTemplateColumns: `minmax(${isPrinting ? '25%' : CASE_WIDTH}, 1fr) ${RUN_WIDTH}px repeat(${columns.length}, minmax(0, 1fr))`,
  };
  const header = (
    <div className="caption grid bg-canvas *:truncate *:px-2 *:py-2" style={grid}>
      <span className="pl-3!">Case</span>
      <span>Run</span>
      {columns.map(({ pointer, label }) => (
        <span key={pointer} className="font-mono">
          {label}
        </span>
      ))}
    </div>
  );
  function rowAt(at: number): ReactElement {
    const line = lines[at] as Line;
    const { row, variant, repeat } = line.result;
    const { tone, title } = verdictOf(line);
    const unsourced = unsourcedOf(line) ?? [];
    const isFirst = lines[at - 1]?.result.row !== row;
    return (
      <button
        type="button"
        className={`grid h-8 w-full items-center text-left hover:bg-canvas ${isFirst && at > 0 ? 'border-t' : ''}`}
        style={grid}
        onClick={() => onOpen(line)}
      >
        <span className={`flex min-w-0 pr-2 pl-3 ${isFirst ? '' : 'opacity-0'}`}>
          <span className="mr-2 text-muted tabular-nums">{row + 1}</span>
          <bdi className="truncate">
            {inputs.map((index) => cases?.rows[row]?.[index]?.slice(0, MAX_CELL_LENGTH)).join(' · ')}
          </bdi>
        </span>
        <span className="flex items-center gap-1.5 px-2 text-muted text-xs" title={withoutBackticks(title)}>
          <ToneIcon tone={tone} />
          {variants.length > 0 && <Letter variant={variant} />}
          {repeats > 1 && `#${repeat + 1}`}
          {unsourced.length > 0 && (
            // The cell that holds the value may be off screen, or have no column.
            <span title={describeUnsourced(unsourced)}>
              <SearchX role="img" aria-label={`${formatNumber(unsourced.length)} not found`} className="text-warn" />
            </span>
          )}
        </span>
        {!line.isAnswered ? (
          <span className="col-[3/-1] truncate px-2 text-muted">
            {line.result.text?.slice(0, MAX_CELL_LENGTH) ?? withoutBackticks(title)}
          </span>
        ) : (
          columns.map((column, index) => (
            <Cell
              key={column.pointer}
              line={line}
              column={column}
              index={index}
              differs={differing.get(row)?.has(index)}
              unsourced={unsourced}
            />
          ))
        )}
      </button>
    );
  }
  if (isPrinting)
    return (
      <section
        aria-label={LABEL}
        className="text-xs *:break-inside-avoid **:whitespace-normal! [&_button]:h-auto [&_span]:flex-wrap"
      >
        {header}
        {lines.slice(0, MAX_PRINTED).map(({ result }, at) => (
          <div key={jobKey(result)}>{rowAt(at)}</div>
        ))}
        {lines.length > MAX_PRINTED && <p className="p-3">and {formatNumber(lines.length - MAX_PRINTED)} more</p>}
      </section>
    );
  return (
    <VirtualList
      label={LABEL}
      count={lines.length}
      rowHeight={32}
      header={header}
      minWidth={`calc(${CASE_WIDTH} + ${RUN_WIDTH + columns.length * 140}px)`}
    >
      {rowAt}
    </VirtualList>
  );
}

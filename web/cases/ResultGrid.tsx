import { EqualNot } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Batch, isValidResult } from '../../core/cases/batch.ts';
import { isExpectedColumn } from '../../core/cases/expected.ts';
import { type Column, cellText, type Line } from '../../core/cases/report.ts';
import { toneOf } from '../result/tone.ts';
import { ToneIcon } from '../ui/Tone.tsx';
import { VirtualList } from '../ui/VirtualList.tsx';
import { Letter } from './Letter.tsx';

type Props = {
  batch: Batch;
  columns: Column[];
  lines: Line[];
  differing: Map<number, Set<number>>;
  onOpen: (line: Line) => void;
};

const LONGEST_CELL = 200;

function Cell({
  line: { cells, misses },
  column,
  index,
  differs,
}: {
  line: Line;
  column: Column;
  index: number;
  differs?: boolean;
}): ReactElement {
  const miss = misses.find(({ pointer }) => pointer === column.pointer);
  const cell = cells[index];
  const text = cell === undefined ? '–' : cellText(cell).slice(0, LONGEST_CELL);
  return (
    <span
      title={miss ? `${text}, but expected ${miss.cell}` : text}
      className={`flex h-full min-w-0 items-center gap-1.5 px-2 ${miss ? 'bg-bad-soft' : ''}`}
    >
      {miss ? <ToneIcon tone="error" /> : differs && <EqualNot role="img" aria-label="Differs" className="text-warn" />}
      <span className={`truncate ${cell === undefined || cell === 'null' ? 'text-muted' : ''}`}>
        <bdi>{text}</bdi>
        {miss && <span className="text-muted"> ≠ {miss.cell}</span>}
      </span>
    </span>
  );
}

export function ResultGrid({ batch: { draft }, columns, lines, differing, onOpen }: Props): ReactElement {
  const { cases, variants = [], repeats = 1 } = draft;
  const inputs = (cases?.columns ?? []).flatMap((name, index) => (isExpectedColumn(name) ? [] : [index]));
  const grid = { gridTemplateColumns: `minmax(0, 2fr) 96px repeat(${columns.length}, minmax(0, 1fr))` };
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
  return (
    <VirtualList
      label="Results of the cases"
      count={lines.length}
      rowHeight={32}
      header={header}
      minWidth={380 + columns.length * 140}
    >
      {(at) => {
        const line = lines[at] as Line;
        const { row, variant, repeat, kind, title, json } = line.result;
        const isFirst = lines[at - 1]?.result.row !== row;
        return (
          <button
            type="button"
            className={`grid h-8 w-full items-center text-left hover:bg-canvas ${isFirst && at > 0 ? 'border-t' : ''}`}
            style={grid}
            onClick={() => onOpen(line)}
          >
            <span className={`truncate pr-2 pl-3 ${isFirst ? '' : 'opacity-0'}`}>
              <span className="mr-2 text-muted tabular-nums">{row + 1}</span>
              <bdi>{inputs.map((index) => cases?.rows[row]?.[index]?.slice(0, LONGEST_CELL)).join(' · ')}</bdi>
            </span>
            <span className="flex items-center gap-1.5 px-2 text-muted text-xs" title={title.replaceAll('`', '')}>
              <ToneIcon tone={isValidResult(line.result) ? 'good' : toneOf(kind)} />
              {variants.length > 0 && <Letter variant={variant} />}
              {repeats > 1 && `#${repeat + 1}`}
            </span>
            {json === undefined ? (
              <span className="col-[3/-1] truncate px-2 text-muted">{title.replaceAll('`', '')}</span>
            ) : (
              columns.map((column, index) => (
                <Cell
                  key={column.pointer}
                  line={line}
                  column={column}
                  index={index}
                  differs={differing.get(row)?.has(index)}
                />
              ))
            )}
          </button>
        );
      }}
    </VirtualList>
  );
}

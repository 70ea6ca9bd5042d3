import { type ReactElement, useMemo } from 'react';
import { childOf, type JsonNode } from '../../../core/json/tree.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { useSelectedOffset } from '../sources/context.ts';
import { SourcedValue } from '../sources/SourcedValue.tsx';
import { marked } from './rows.ts';
import { Remarks } from './Scalar.tsx';

const COLUMN_WIDTH = 130;
const MAX_COLUMNS = 60;
const MAX_CELL = 200;

type Props = { answer: Answer; index?: number; table: JsonNode };

export function ValueTable({ answer, index: answerIndex, table }: Props): ReactElement {
  const selected = useSelectedOffset(answerIndex) ?? -1;
  const { remarks } = useMemo(() => marked(answer), [answer]);
  const rows = table.children ?? [];
  const columns = useMemo(
    () =>
      [...new Set(table.children?.flatMap((row) => row.children?.map(({ key = '' }) => key) ?? []))].slice(
        0,
        MAX_COLUMNS,
      ),
    [table],
  );
  const grid = { gridTemplateColumns: `repeat(${columns.length}, minmax(0, 1fr))` };
  const header = (
    <div className="caption grid" style={grid}>
      {columns.map((name) => (
        <span key={name} className="truncate px-3 py-1.5">
          {name}
        </span>
      ))}
    </div>
  );
  return (
    <VirtualList
      label={`Table of ${table.key ?? 'the value'}`}
      count={rows.length}
      rowHeight={33}
      showRow={rows.findIndex(({ start, end }) => start <= selected && selected < end)}
      header={header}
      minWidth={columns.length * COLUMN_WIDTH}
    >
      {(index) => (
        <div className="grid border-b hover:bg-canvas" style={grid}>
          {columns.map((name) => {
            const cell = childOf(rows[index] as JsonNode, name);
            const text =
              cell && (typeof cell.value === 'string' ? cell.value : answer.json.slice(cell.start, cell.end));
            return (
              <div key={name} dir="auto" className="px-3 py-1.5 tabular-nums [overflow-wrap:anywhere]">
                {cell && (
                  <SourcedValue
                    answer={answerIndex}
                    offset={cell.start}
                    isBrief
                    noteClassName="mt-1 block text-xs leading-5"
                  >
                    {text && text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text}
                  </SourcedValue>
                )}
                <Remarks remarks={cell && remarks.get(cell)} />
              </div>
            );
          })}
          {remarks.has(rows[index] as JsonNode) && (
            <div className="col-span-full px-3 pb-1.5">
              <Remarks remarks={remarks.get(rows[index] as JsonNode)} />
            </div>
          )}
        </div>
      )}
    </VirtualList>
  );
}

import { type CSSProperties, type ReactElement, useMemo } from 'react';
import { childOf, type JsonNode } from '../../../core/json/tree.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { Unbroken } from '../../ui/Unbroken.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { useSelectedOffset } from '../sources/context.ts';
import { SourcedValue } from '../sources/SourcedValue.tsx';
import { keysOfRows, measureColumn } from './columns.ts';
import { marked } from './rows.ts';
import { Remarks } from './Scalar.tsx';
import { Labelled, TableOrCards } from './TableOrCards.tsx';

const MAX_COLUMNS = 60;
const MAX_CELL = 200;

type Props = { answer: Answer; index?: number; table: JsonNode };

/** Spaces let a list or an object wrap between its members. */
function textOf({ value, children, start, end }: JsonNode, json: string): string {
  const members = children
    ?.slice(0, MAX_CELL)
    .map((child) => (child.key === undefined ? '' : `${child.key}: `) + textOf(child, json))
    .join(', ');
  const scalar = typeof value === 'string' ? value : json.slice(start, end);
  const text = members === undefined ? scalar : Array.isArray(value) ? `[${members}]` : `{${members}}`;
  return text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text;
}

export function ValueTable({ answer, index: answerIndex, table }: Props): ReactElement {
  const selected = useSelectedOffset(answerIndex) ?? -1;
  const { remarks } = useMemo(() => marked(answer), [answer]);
  const rows = table.children ?? [];
  const columns = useMemo(() => {
    const items = table.children ?? [];
    const keys = keysOfRows(items).slice(0, MAX_COLUMNS);
    return keys.map((key) => measureColumn(items, key, key, (cell) => textOf(cell, answer.json)));
  }, [table, answer.json]);
  const grid = { '--columns': columns.map(({ width }) => `minmax(0, ${width}fr)`).join(' ') } as CSSProperties;
  const header = (
    <div className="caption cards:hidden grid grid-cols-(--columns)" style={grid}>
      {columns.map(({ key, isNumeric }) => (
        <span key={key} className={`px-[9px] py-1.5 ${isNumeric ? 'text-right' : ''}`}>
          {key}
        </span>
      ))}
    </div>
  );
  return (
    <TableOrCards columns={columns} className="flex min-h-0 flex-1 flex-col">
      <VirtualList
        label={`Table of ${table.key ?? 'the value'}`}
        count={rows.length}
        rowHeight={33}
        showRow={rows.findIndex(({ start, end }) => start <= selected && selected < end)}
        header={header}
      >
        {(index) => (
          <div className="cards:card-row grid grid-cols-(--columns) border-b hover:bg-canvas" style={grid}>
            {columns.map(({ key, isNumeric }) => {
              const cell = childOf(rows[index] as JsonNode, key);
              return (
                <div
                  key={key}
                  className={`cards:card-cell px-[9px] py-1.5 ${isNumeric ? 'text-right tabular-nums' : ''}`}
                >
                  {cell && (
                    <Labelled label={key}>
                      <SourcedValue
                        answer={answerIndex}
                        offset={cell.start}
                        isBrief
                        noteClassName="mt-1 block cards:text-right text-xs leading-5"
                      >
                        <bdi>
                          <Unbroken>{textOf(cell, answer.json)}</Unbroken>
                        </bdi>
                      </SourcedValue>
                      <Remarks remarks={remarks.get(cell)} />
                    </Labelled>
                  )}
                </div>
              );
            })}
            {remarks.has(rows[index] as JsonNode) && (
              <div className="col-span-full cards:p-0 px-3 pb-1.5">
                <Remarks remarks={remarks.get(rows[index] as JsonNode)} />
              </div>
            )}
          </div>
        )}
      </VirtualList>
    </TableOrCards>
  );
}

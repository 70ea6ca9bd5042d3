import { ChevronDown } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { nodesAt } from '../../../core/json/tree.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { useSelectedOffset } from '../sources/context.ts';
import { SourcedValue } from '../sources/SourcedValue.tsx';
import { marked, type Row, rowsOf } from './rows.ts';
import { Remarks, Scalar } from './Scalar.tsx';

const INDENT = 16;

export function ValueTree({
  answer,
  index: answerIndex,
  isGrowing,
  className,
}: {
  answer: Answer;
  index?: number;
  isGrowing?: boolean;
  className?: string;
}): ReactElement {
  const [closed, setClosed] = useState<ReadonlySet<number>>(new Set());
  const tree = useMemo(() => marked(answer), [answer]);
  const allRows = useMemo(() => rowsOf(tree, new Set()), [tree]);
  const rows = useMemo(() => (closed.size === 0 ? allRows : rowsOf(tree, closed)), [tree, closed, allRows]);
  const firstRemark = useMemo(() => allRows.findIndex(({ node }) => tree.remarks.has(node)), [tree, allRows]);
  const selected = useSelectedOffset(answerIndex);
  const [revealed, setRevealed] = useState(selected);
  const hasSelected = revealed !== undefined;
  if (selected !== undefined && selected !== revealed) {
    setRevealed(selected);
    const around = tree.root ? nodesAt(tree.root, selected).map(({ start }) => start) : [];
    if (around.some((start) => closed.has(start)))
      setClosed(new Set([...closed].filter((start) => !around.includes(start))));
  }
  if (!tree.root)
    return (
      <div className="p-3">
        <CodeView text={answer.json} />
      </div>
    );
  const toggle = (start: number): void =>
    setClosed(new Set(closed.has(start) ? [...closed].filter((other) => other !== start) : [...closed, start]));
  return (
    <VirtualList
      label="Value"
      count={rows.length}
      rowHeight={24}
      showRow={
        isGrowing
          ? rows.length - 1
          : selected === undefined
            ? hasSelected
              ? undefined
              : firstRemark
            : rows.findIndex(({ node }) => node.start === selected)
      }
      className={className}
    >
      {(index) => {
        const { node, name, depth } = rows[index] as Row;
        const isClosed = closed.has(node.start);
        return (
          <div
            className="code flex py-0.5 pr-3 text-[13px]! hover:bg-canvas"
            style={{ paddingLeft: 6 + depth * INDENT }}
          >
            {node.children?.length ? (
              <button
                type="button"
                aria-label={`${isClosed ? 'Expand' : 'Collapse'} ${name ?? 'the value'}`}
                className="flex size-5 shrink-0 items-center justify-center rounded text-muted"
                onClick={() => toggle(node.start)}
              >
                <ChevronDown className={isClosed ? '-rotate-90' : ''} />
              </button>
            ) : (
              <span className="w-5 shrink-0" />
            )}
            <div className="min-w-0 *:data-value-of:mr-2">
              {name !== undefined && (
                <span className={typeof name === 'number' ? 'text-muted' : 'text-key'}>
                  <bdi>{name}</bdi>
                  <span className="text-muted">: </span>
                </span>
              )}
              <SourcedValue answer={answerIndex} offset={node.start} noteClassName="inline-block text-xs leading-5">
                <Scalar node={node} json={answer.json} />
              </SourcedValue>
              <Remarks remarks={tree.remarks.get(node)} />
            </div>
          </div>
        );
      }}
    </VirtualList>
  );
}

import { ChevronDown } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { marked, type Row, rowsOf } from './rows.ts';
import { Remarks, Scalar } from './Scalar.tsx';

const INDENT = 16;

export function ValueTree({
  answer,
  isGrowing,
  className,
}: {
  answer: Answer;
  isGrowing?: boolean;
  className?: string;
}): ReactElement {
  const [closed, setClosed] = useState<ReadonlySet<number>>(new Set());
  const tree = useMemo(() => marked(answer), [answer]);
  const allRows = useMemo(() => rowsOf(tree, new Set()), [tree]);
  const rows = useMemo(() => (closed.size === 0 ? allRows : rowsOf(tree, closed)), [tree, closed, allRows]);
  const firstRemark = useMemo(() => allRows.findIndex(({ node }) => tree.remarks.has(node)), [tree, allRows]);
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
      showRow={isGrowing ? rows.length - 1 : firstRemark}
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
            <div className="min-w-0 [overflow-wrap:anywhere]">
              {name !== undefined && (
                <span className={typeof name === 'number' ? 'text-muted' : 'text-key'}>
                  <bdi>{name}</bdi>
                  <span className="text-muted">: </span>
                </span>
              )}
              <Scalar node={node} json={answer.json} />
              <Remarks remarks={tree.remarks.get(node)} />
            </div>
          </div>
        );
      }}
    </VirtualList>
  );
}

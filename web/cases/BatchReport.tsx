import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { Batch } from '../../core/cases/batch.ts';
import { inCaseOrder, isFailure, type Line, Report } from '../../core/cases/report.ts';
import { disagreements } from '../../core/cases/statistics.ts';
import { figure } from '../../core/wording.ts';
import { Scroller } from '../ui/Scroller.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { FieldCharts, VariantCards } from './Charts.tsx';
import { ResultGrid } from './ResultGrid.tsx';

export type Reading = { report: Report; lines: Line[] };

export function useReading({ draft, results }: Batch): Reading {
  const report = useMemo(() => new Report(draft), [draft]);
  return useMemo(() => ({ report, lines: results.toSorted(inCaseOrder).map(report.lineOf) }), [report, results]);
}

type Props = { batch: Batch; reading: Reading; actions?: ReactNode; onOpen: (line: Line) => void };

/** A batch's figures and grid, for the app and for the presentation view. */
export function BatchReport({ batch, reading: { report, lines }, actions, onOpen }: Props): ReactElement {
  const [shown, setShown] = useState<'all' | 'failures' | 'disagreements' | 'fields'>('all');
  const differing = useMemo(() => disagreements(lines), [lines]);
  const failures = useMemo(() => lines.filter(isFailure), [lines]);
  const cards = useMemo(() => <VariantCards batch={batch} lines={lines} />, [batch, lines]);
  const rows =
    shown === 'failures'
      ? failures
      : shown === 'disagreements'
        ? lines.filter(({ result }) => differing.has(result.row))
        : lines;
  const tabs = [
    { id: 'all', label: `All ${figure(lines.length)}` },
    { id: 'failures', label: `Failures ${figure(failures.length)}` },
    { id: 'disagreements', label: `Disagreements ${figure(differing.size)}` },
    { id: 'fields', label: 'By field' },
  ] as const;
  return (
    <>
      {cards}
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-b px-3 pb-2">
        <Tabs
          look="pills"
          label="Results to show"
          className="max-w-full"
          tabs={[...tabs]}
          current={shown}
          onSelect={setShown}
        />
        <div className="flex flex-wrap">{actions}</div>
      </div>
      <div className="flex min-h-80 flex-1 basis-0 flex-col print:block print:min-h-0">
        {shown === 'fields' ? (
          <Scroller label="Fields">
            <FieldCharts columns={report.columns} lines={lines} />
          </Scroller>
        ) : (
          <ResultGrid
            key={shown}
            batch={batch}
            columns={report.columns}
            lines={rows}
            differing={differing}
            onOpen={onOpen}
          />
        )}
      </div>
    </>
  );
}

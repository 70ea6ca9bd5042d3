import { CircleDashed, EqualNot, SearchX, X } from 'lucide-react';
import { type CSSProperties, type ReactElement, useMemo } from 'react';
import { type Batch, isValidResult, isWithheld, jobKey } from '../../../core/cases/batch.ts';
import { expectedColumnTest } from '../../../core/cases/headers.ts';
import { type Column, cellText, type Line } from '../../../core/cases/scorer.ts';
import { describePointer } from '../../../core/json/pointer.ts';
import { formatNumber, withoutBackticks } from '../../../core/wording.ts';
import { useIsPrinting } from '../../ui/printing.ts';
import { ToneIcon } from '../../ui/Tone.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { callsOf } from './calls.ts';
import { caseColumnWidth, cellSummary, columnWidth } from './grid-widths.ts';
import { Letter } from './Letter.tsx';
import { ReasonList } from './ReasonList.tsx';
import { isInAnswer } from './reasons.ts';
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
const MAX_REASONS = 4;
const CALLS_WIDTH = 260;

const MAX_NAMED = 5;

function describeUnsourced(pointers: string[]): string {
  const names = pointers.slice(0, MAX_NAMED).map((pointer) => describePointer(pointer) || 'value');
  const more = pointers.length - names.length;
  return `Not in the document: ${names.join(', ')}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
}

const isWithin = (pointer: string, column: Column): boolean => `${pointer}/`.startsWith(`${column.pointer}/`);

type CellProps = { line: Line; column: Column; index: number; differs?: boolean; unsourced: string[] };

function Cell({ line: { cells, misses }, column, index, differs, unsourced }: CellProps): ReactElement {
  const isMissed = misses.some((miss) => isInAnswer(miss) && isWithin(miss.pointer, column));
  const cell = cells[index];
  const text = cell === undefined ? '–' : cellText(cell).slice(0, MAX_CELL_LENGTH);
  const summary = cellSummary(cell).slice(0, MAX_CELL_LENGTH);
  const notFound = unsourced.filter((pointer) => isWithin(pointer, column));
  const remark = notFound.length > 0 ? describeUnsourced(notFound) : undefined;
  return (
    <span
      title={[text, remark].filter(Boolean).join('\n')}
      className={`flex h-full min-w-0 items-center gap-1.5 px-2 ${isMissed ? 'bg-bad-soft' : remark ? 'bg-warn-soft' : ''}`}
    >
      {isMissed ? (
        <X role="img" aria-label="Not as expected" className="text-bad" />
      ) : (
        differs && <EqualNot role="img" aria-label="Differs" className="text-muted" />
      )}
      {remark && <SearchX role="img" aria-label={remark} className="text-warn" />}
      <bdi className={`truncate ${cell === undefined || cell === 'null' ? 'text-muted' : ''}`}>{summary}</bdi>
    </span>
  );
}

function Calls({ line: { result, misses }, hasInputs }: { line: Line; hasInputs: boolean }): ReactElement {
  const calls = callsOf(result);
  const names = calls.map(({ name }) => name).join(' > ');
  const isMissed = misses.some(({ kind }) => kind === 'tool');
  const detail = calls.length > 0 ? calls.map(({ json }) => json).join(' ') : result.text;
  return (
    <span title={names} className={`flex h-full min-w-0 items-center gap-1.5 px-2 ${isMissed ? 'bg-bad-soft' : ''}`}>
      {isMissed && <X role="img" aria-label="Not as expected" className="text-bad" />}
      <span className="truncate font-mono text-xs">
        {names || (isValidResult(result) && !isWithheld(result) ? 'none' : '–')}{' '}
        {hasInputs && <bdi className="text-muted">{detail?.slice(0, MAX_CELL_LENGTH)}</bdi>}
      </span>
    </span>
  );
}

/** The places of the columns, those with the most misses first. */
function failingFirst(columns: Column[], lines: Line[]): number[] {
  const missed = new Map<string, number>();
  for (const { misses } of lines)
    for (const miss of misses) if (isInAnswer(miss)) missed.set(miss.pointer, (missed.get(miss.pointer) ?? 0) + 1);
  const counts = columns.map((column) =>
    [...missed].reduce((sum, [pointer, count]) => sum + (isWithin(pointer, column) ? count : 0), 0),
  );
  return [...columns.keys()].sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0));
}

export function ResultGrid({ batch: { draft }, columns, lines, differing, unsourcedOf, onOpen }: Props): ReactElement {
  const isPrinting = useIsPrinting();
  const { cases, variants = [], repeats = 1, tools, output } = draft;
  const isExpected = expectedColumnTest(draft);
  const inputs = (cases?.columns ?? []).flatMap((name, index) => (isExpected(name) ? [] : [index]));
  const caseNames = (cases?.rows ?? []).map((cells, row) =>
    inputs
      .map((index) => cells[index]?.slice(0, MAX_CELL_LENGTH))
      .filter((text) => text && text !== String(row + 1))
      .join(' · '),
  );
  const hasCalls = tools.length > 0;
  // The inputs of several tools have no columns in common.
  const isCallsOnly = tools.length > 1 && !output.enabled;
  const order = useMemo(() => (isCallsOnly ? [] : failingFirst(columns, lines)), [isCallsOnly, columns, lines]);
  const widths = useMemo(
    () => order.map((at) => columnWidth(columns[at] as Column, at, lines)),
    [order, columns, lines],
  );
  const runWidth = 52 + (variants.length > 0 ? 26 : 0) + (repeats > 1 ? 26 : 0);
  const callsWidth = hasCalls ? CALLS_WIDTH : 0;
  const caseWidth = `min(38vw, ${caseColumnWidth(caseNames, order.length)}px)`;
  const grid = {
    gridTemplateColumns: [
      `${isPrinting ? '25%' : caseWidth} ${runWidth}px`,
      ...(hasCalls ? [`minmax(${isPrinting ? 0 : callsWidth}px, ${CALLS_WIDTH}fr)`] : []),
      ...widths.map((width) => `minmax(0, ${width}fr)`),
    ].join(' '),
  };
  const indent = { '--indent': `calc(${isPrinting ? '25%' : caseWidth} + 8px)` } as CSSProperties;
  const numberWidth = { minWidth: `${String(cases?.rows.length ?? 1).length}ch` };
  const header = (
    <div className="caption grid bg-canvas *:truncate *:px-2 *:py-2" style={grid}>
      <span className="pl-3!">Case</span>
      <span>Run</span>
      {hasCalls && <span>Tool calls</span>}
      {order.map((index) => (
        <span key={index} className="font-mono">
          {columns[index]?.label}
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
        className={`block w-full text-left hover:bg-canvas ${isFirst && at > 0 ? 'border-t' : ''}`}
        style={indent}
        onClick={() => onOpen(line)}
      >
        <span className="grid min-h-8 items-center" style={grid}>
          <span className={`flex min-w-0 pr-2 pl-3 ${isFirst ? '' : 'opacity-0'}`}>
            <span className="mr-2 shrink-0 whitespace-nowrap text-right text-muted tabular-nums" style={numberWidth}>
              {row + 1}
            </span>
            <bdi className="truncate">{caseNames[row]}</bdi>
          </span>
          <span className="flex items-center gap-1.5 pl-2 text-muted text-xs" title={withoutBackticks(title)}>
            {tone === 'hint' ? <CircleDashed role="img" aria-label="Valid, not scored" /> : <ToneIcon tone={tone} />}
            {variants.length > 0 && <Letter variant={variant} />}
            {repeats > 1 && `#${repeat + 1}`}
            {unsourced.length > 0 && (
              // The cell that holds the value may be off screen, or have no column.
              <span title={describeUnsourced(unsourced)}>
                <SearchX role="img" aria-label={`${formatNumber(unsourced.length)} not found`} className="text-warn" />
              </span>
            )}
          </span>
          {hasCalls && line.verdict !== 'no-answer' && <Calls line={line} hasInputs={isCallsOnly} />}
          {line.isAnswered
            ? order.map((index) => (
                <Cell
                  key={index}
                  line={line}
                  column={columns[index] as Column}
                  index={index}
                  differs={differing.get(row)?.has(index)}
                  unsourced={unsourced}
                />
              ))
            : (line.verdict === 'no-answer' || !isCallsOnly) && (
                <span
                  className={`truncate px-2 text-muted ${hasCalls && line.verdict !== 'no-answer' ? 'col-[4/-1]' : 'col-[3/-1]'}`}
                >
                  {line.result.text?.slice(0, MAX_CELL_LENGTH) ?? (
                    <i>
                      {line.verdict === 'no-answer'
                        ? withoutBackticks(title)
                        : isWithheld(line.result)
                          ? 'not shared'
                          : 'no answer'}
                    </i>
                  )}
                </span>
              )}
        </span>
        {/* It stays in view while the columns scroll sideways. */}
        <ReasonList
          line={line}
          limit={MAX_REASONS}
          className="sticky left-0 max-w-[100cqw] px-3 pt-0.5 pb-1.5 md:pl-(--indent)"
        />
      </button>
    );
  }
  if (isPrinting)
    return (
      <section aria-label={LABEL} className="text-xs *:break-inside-avoid **:whitespace-normal! [&_span]:flex-wrap">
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
      minWidth={`calc(${caseWidth} + ${widths.reduce((sum, width) => sum + width, runWidth + callsWidth)}px)`}
      className="@container flex-1"
    >
      {rowAt}
    </VirtualList>
  );
}

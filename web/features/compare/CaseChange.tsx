import { type ReactElement, useState } from 'react';
import { isNearMiss } from '../../../core/cases/accuracy.ts';
import { isValidResult } from '../../../core/cases/batch.ts';
import { answerChanges, type LineAttempt } from '../../../core/cases/compared-batches.ts';
import type { ComparedCase } from '../../../core/cases/comparison.ts';
import { expectedColumnTest } from '../../../core/cases/headers.ts';
import { REVIEWED_COLUMN } from '../../../core/cases/labels.ts';
import { type Line, type Miss, WHOLE_ANSWER } from '../../../core/cases/line.ts';
import { cellText } from '../../../core/cases/scorer.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { describePointer } from '../../../core/json/pointer.ts';
import { formatNumber, withoutBackticks } from '../../../core/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { differencesOf, ruleName } from '../scores/near-misses.ts';

const FIRST_SHOWN = 6;
const MAX_SHOWN = 200;
const MAX_LENGTH = 400;

const shorten = (text: string): string => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text);

function inputText(draft: Draft, row: number): string {
  const isExpected = expectedColumnTest(draft);
  const isInput = (column: string): boolean => !isExpected(column) && column !== REVIEWED_COLUMN;
  const { columns = [], rows = [] } = draft.cases ?? {};
  return shorten(rows[row]?.filter((cell, index) => cell && isInput(columns[index] ?? '')).join(' · ') ?? '');
}

const placeOf = ({ tool, pointer }: Miss): string =>
  [tool, describePointer(pointer)].filter(Boolean).join('.') || 'answer';

function describeMiss(miss: Miss): string {
  if (miss.kind === 'tool') return `${miss.column} is ${miss.cell}`;
  if (miss.kind === 'extra') return `${placeOf(miss)} is extra`;
  const { near } = miss;
  if (near?.rule === 'any-order')
    return `${near.field === WHOLE_ANSWER ? 'the answer' : near.field} is in another order`;
  const note = near ? ` (only ${differencesOf([ruleName(near.rule)])})` : '';
  return `${placeOf(miss)} ${miss.kind === 'missing' ? 'lacks' : 'should be'} ${miss.cell}${note}`;
}

function faultsOf({ result, misses, failedChecks = [] }: Line): string {
  if (!isValidResult(result)) return withoutBackticks(result.title);
  const faults = [...failedChecks.map(({ name }) => `the check “${name}” fails`), ...new Set(misses.map(describeMiss))];
  const more = faults.length - FIRST_SHOWN;
  return faults.slice(0, FIRST_SHOWN).map(shorten).join('; ') + (more > 0 ? `; and ${formatNumber(more)} more` : '');
}

function verdictText({ verdict, line }: LineAttempt): string {
  if (!line) return 'Not run';
  if (verdict === 'wrong') return `${isNearMiss(line) ? 'Near miss' : 'Wrong'}: ${faultsOf(line)}`;
  if (verdict === 'unanswered')
    return line.isUnscored ? 'Not scored' : `No answer: ${withoutBackticks(line.result.title)}`;
  if (verdict !== 'correct') return 'Valid, not checked';
  return line.checked.length > 0 ? 'Correct' : 'Passes the checks';
}

const GRID = 'grid grid-cols-2 gap-x-4 md:grid-cols-[minmax(0,1fr)_minmax(0,2fr)_minmax(0,2fr)]';

export const ChangeHeader = (): ReactElement => (
  <div className={`caption px-3 py-1.5 ${GRID}`}>
    <span className="max-md:hidden">Case</span>
    <span>Before</span>
    <span>After</span>
  </div>
);

function Verdict({ attempt }: { attempt?: LineAttempt }): ReactElement {
  const tone = attempt?.verdict === 'wrong' ? 'text-bad' : attempt?.verdict === 'correct' ? 'text-good' : 'text-muted';
  return <p className={tone}>{attempt ? verdictText(attempt) : 'Not in this batch'}</p>;
}

/** Quotes stay where the two sides would otherwise read the same, as "5" and 5 do. */
function Value({ json, other }: { json?: string; other?: string }): ReactElement {
  if (json === undefined) return <span className="text-muted italic">absent</span>;
  const text = cellText(json).trim();
  return (
    <bdi className="whitespace-pre-wrap font-mono text-xs">
      {shorten(text === '' || text === cellText(other).trim() ? json : text)}
    </bdi>
  );
}

/** One case: its verdict on each side, and the values that differ. `draft` is that of the later side that has it. */
export function CaseChange({ before, after, draft }: ComparedCase<LineAttempt> & { draft: Draft }): ReactElement {
  const [isExpanded, setExpanded] = useState(false);
  const row = (after ?? before)?.row ?? 0;
  const changes = before?.line && after?.line ? answerChanges(before.line.result, after.line.result) : undefined;
  const shown = changes?.slice(0, isExpanded ? MAX_SHOWN : FIRST_SHOWN) ?? [];
  const hidden = (changes?.length ?? 0) - shown.length;
  return (
    <article aria-label={`Case ${row + 1}`} className="space-y-1 border-b px-3 py-2 [overflow-wrap:anywhere]">
      <div className={GRID}>
        <h3 className="flex min-w-0 gap-2 max-md:col-span-2">
          <span className="shrink-0 font-medium tabular-nums">Case {formatNumber(row + 1)}</span>{' '}
          <bdi className="truncate text-muted" title={inputText(draft, row)}>
            {inputText(draft, row)}
          </bdi>
        </h3>
        <Verdict attempt={before} />
        <Verdict attempt={after} />
      </div>
      {shown.map(({ place, before: earlier, after: later }, index) => (
        <div key={index} className={`items-baseline ${GRID}`}>
          <span className="font-mono text-muted text-xs max-md:col-span-2">{place}</span>
          <Value json={earlier} other={later} />
          <Value json={later} other={earlier} />
        </div>
      ))}
      {changes?.length === 0 && <p className="text-muted text-xs">The same answer.</p>}
      {hidden > 0 && (
        <Button className="-ml-2 text-xs" disabled={isExpanded} onClick={() => setExpanded(true)}>
          {formatNumber(hidden)} more changed
        </Button>
      )}
    </article>
  );
}

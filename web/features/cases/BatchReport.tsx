import { type ReactElement, type ReactNode, startTransition, useDeferredValue, useMemo, useState } from 'react';
import { type Batch, gotNoAnswer, isWithheld } from '../../../core/cases/batch.ts';
import { isFailure, type Line } from '../../../core/cases/scorer.ts';
import { type SearchCoverage, searchCoverage, searchNote, unsourcedIn } from '../../../core/cases/source-figures.ts';
import { callsPerVariant, disagreements } from '../../../core/cases/statistics.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { looksDamaged } from '../answer/tone.ts';
import type { Scores } from '../scores/useScores.ts';
import { FieldTable } from './FieldTable.tsx';
import { Figures } from './Figures.tsx';
import { ResultGrid } from './ResultGrid.tsx';
import type { SetRule } from './RuleControl.tsx';
import { ToolTable } from './ToolTable.tsx';
import type { BatchSources } from './useBatchSources.ts';

type View = 'all' | 'failures' | 'unsourced' | 'lost' | 'disagreements' | 'fields' | 'tools';

type Props = {
  batch: Batch;
  scores: Scores;
  sources?: BatchSources;
  /** Shown under the figures. */
  summary?: ReactNode;
  actions?: ReactNode;
  /** The open draft's rules, where they can be changed. */
  match?: Draft['match'];
  onSetRule?: SetRule;
  onOpen: (line: Line) => void;
  onSwitchField?: (field: string, isOff: boolean) => void;
};

export const unsourcedReader =
  (sources: BatchSources | undefined) =>
  ({ result }: Line): string[] | undefined =>
    unsourcedIn(sources?.sourcesOf(result), sources?.sourcesOff);

/** A count of 0 must not read as a pass for answers that were not searched. */
const notFoundLabel = (count: number, { answers, searched }: SearchCoverage): string =>
  searched === 0
    ? 'Not searched'
    : `Not found ${formatNumber(count)}${searched < answers ? ` of ${formatNumber(searched)} searched` : ''}`;

/** A batch's figures and grid, for the app and for the presentation view. */
export function BatchReport(props: Props): ReactElement {
  // Deferred, so that React pauses between the parts that each count all of a large batch.
  const batch = useDeferredValue(props.batch);
  const scores = useDeferredValue(props.scores);
  const sources = useDeferredValue(props.sources);
  const differing = useMemo(() => disagreements(scores.lines), [scores.lines]);
  const settings = {
    match: props.onSetRule ? props.match : scores.scorer.draft.match,
    sourcesOff: props.sources?.sourcesOff,
  };
  return (
    <Report {...props} settings={settings} batch={batch} scores={scores} sources={sources} differing={differing} />
  );
}

function Report({
  differing,
  settings,
  batch,
  scores,
  sources,
  summary,
  onSetRule,
  actions,
  onOpen,
  onSwitchField,
}: Props & { differing: Map<number, Set<number>>; settings: Pick<Draft, 'match' | 'sourcesOff'> }): ReactElement {
  const { scorer, lines } = scores;
  const variantCount = (batch.draft.variants?.length ?? 0) + 1;
  const [chosen, setShown] = useState<View>('all');

  const failures = useMemo(() => lines.filter(isFailure), [lines]);
  const lost = useMemo(() => lines.filter(({ result }) => gotNoAnswer(result)), [lines]);
  const unsourcedOf = useMemo(() => unsourcedReader(sources), [sources]);
  const unsourced = useMemo(() => lines.filter((line) => unsourcedOf(line)?.length), [lines, unsourcedOf]);
  const coverage = useMemo(() => sources && searchCoverage(batch.results, sources.sourcesOf), [batch.results, sources]);
  const total = callsPerVariant(batch.draft) * variantCount;
  const { lacksAnswers, damaged } = useMemo(
    () => ({ lacksAnswers: batch.results.some(isWithheld), damaged: batch.results.filter(looksDamaged).length }),
    [batch.results],
  );
  const lacksScores = lines.some(({ isUnscored }) => isUnscored);
  const disputed = useMemo(() => lines.filter(({ result }) => differing.has(result.row)), [lines, differing]);
  // Before the first scores, a count of 0 would read as a pass.
  const countOf = (count: number): string => (scores.isScoring && lines.length === 0 ? '…' : formatNumber(count));
  const labels: Record<View, string | false> = {
    all:
      batch.results.length < total
        ? `${formatNumber(batch.results.length)} of ${formatNumber(total)} tried`
        : `All ${formatNumber(total)}`,
    failures: `${lacksScores ? 'Known failures' : 'Failures'} ${countOf(failures.length)}`,
    unsourced: coverage !== undefined && coverage.answers > 0 && notFoundLabel(unsourced.length, coverage),
    lost: lost.length > 0 && `No answer ${formatNumber(lost.length)}`,
    disagreements:
      !lacksAnswers && total > (batch.draft.cases?.rows.length ?? 1) && `Disagreements ${countOf(differing.size)}`,
    fields: !lacksScores && 'By field',
    tools: lines.some(({ tools }) => tools) && 'Tools',
  };
  const tabs = Object.entries(labels).flatMap(([id, label]) => (label ? [{ id: id as View, label }] : []));
  const shown = labels[chosen] ? chosen : 'all';
  const rows = { disagreements: disputed, all: lines, fields: lines, tools: lines, failures, unsourced, lost }[shown];
  const searchGap = coverage && (shown === 'unsourced' || shown === 'fields') && searchNote(coverage);
  const cautions = [
    ...scorer.problems.slice(0, 1).map((problem) => `Some expected values are not checked. ${problem}`),
    ...scorer.unusedRules.slice(0, 1).map((field) => `The rule for \`${field}\` doesn’t match any field.`),
    ...(damaged > 0 ? [`A value looks corrupted in ${pluralize(damaged, 'valid answer')}.`] : []),
    ...(lacksScores ? ['The sender left out the replies, so they cannot be compared with the expected values.'] : []),
  ];
  return (
    <>
      {cautions.map((caution) => (
        <div key={caution} className="shrink-0 px-3 pt-3">
          <Callout tone="warning" text={caution} />
        </div>
      ))}
      <Figures batch={batch} scores={scores} />
      {summary}
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-b px-3 pb-2">
        <Tabs
          look="pills"
          label="Results to show"
          className="max-w-full flex-wrap"
          tabs={tabs}
          current={shown}
          // By field counts the whole batch several times, and React may pause between the counts.
          onSelect={(view) => (view === 'fields' ? startTransition(() => setShown(view)) : setShown(view))}
        />
        {actions}
      </div>
      {searchGap && (
        <p className="shrink-0 border-b px-3 py-2 text-muted text-xs">
          {searchGap} {coverage.reason}
        </p>
      )}
      <div className="flex min-h-80 flex-1 basis-0 flex-col max-md:min-h-[70dvh] print:block print:min-h-0">
        {shown === 'fields' ? (
          <Scroller label="Results by field" className="flex-1">
            <FieldTable
              batch={batch}
              scores={scores}
              sources={sources}
              settings={settings}
              onSetRule={onSetRule}
              onSwitch={onSwitchField}
            />
          </Scroller>
        ) : shown === 'tools' ? (
          <Scroller label="Results by tool" className="flex-1">
            <ToolTable lines={lines} variantCount={variantCount} onOpen={onOpen} />
          </Scroller>
        ) : (
          <ResultGrid
            key={shown}
            batch={batch}
            columns={scorer.columns}
            lines={rows}
            differing={differing}
            unsourcedOf={unsourcedOf}
            onOpen={onOpen}
          />
        )}
      </div>
    </>
  );
}

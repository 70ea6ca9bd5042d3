import { Download, Play, RotateCcw, Square } from 'lucide-react';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { type Batch, isValidResult, jobsOf } from '../../../core/cases/batch.ts';
import { CacheSavings } from '../../../core/cases/cache-savings.ts';
import { csv, jsonLine } from '../../../core/cases/output.ts';
import { type BatchEnd, isUnfinished, STOP_GRACE_MS } from '../../../core/cases/runner.ts';
import type { Line } from '../../../core/cases/scorer.ts';
import { searchCoverage } from '../../../core/cases/source-figures.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { resumeBatch, useBatch } from '../../state/batch.ts';
import { switchSources, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { download, fileStem } from '../../ui/download.ts';
import { notify } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';
import { isRepeatPress } from '../../ui/presses.ts';
import { Callout } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';
import { ComparisonLine } from '../compare/ComparisonLine.tsx';
import { BatchRemedy } from '../fit/BatchRemedy.tsx';
import { Sample } from '../result/Sample.tsx';
import { Simulated } from '../result/Simulated.tsx';
import { NearMisses } from '../scores/NearMisses.tsx';
import type { Scores } from '../scores/useScores.ts';
import { BatchReport, unsourcedReader } from './BatchReport.tsx';
import { CaseDialog } from './CaseDialog.tsx';
import { setRule } from './set-rule.ts';
import type { BatchSources } from './useBatchSources.ts';

function Halt({ ending, batch }: { ending: BatchEnd; batch: Batch }): ReactElement | null {
  if (ending.cause === 'spending-limit')
    return (
      <Callout tone="warning">
        <p>Paused at the spending limit of {dollars(ending.spendingLimit)}. Raise the limit to continue.</p>
      </Callout>
    );
  if (ending.cause !== 'set-up') return null;
  return (
    <Callout tone="error">
      <p className="font-medium">
        <Prose>{`The batch stopped. ${ending.diagnosis.title}.`}</Prose>
      </p>
      <Advice diagnosis={ending.diagnosis} />
      {ending.diagnosis.kind === 'too-complex' && <BatchRemedy batch={batch} />}
    </Callout>
  );
}

function Progress({ batch, children }: { batch: Batch; children: ReactNode }): ReactElement {
  const { stop, isStopping, ending, throttled } = useBatch();
  const total = useMemo(() => jobsOf(batch.draft).length, [batch.draft]);
  const done = useMemo(() => batch.results.filter((result) => !isUnfinished(result)).length, [batch.results]);
  const spent = batch.results.reduce((sum, { cost }) => sum + cost, 0);
  return (
    <div className="-mb-1.5 shrink-0 space-y-2 px-3 pt-1.5">
      <div className="flex min-h-7 flex-wrap items-center gap-x-3">
        <p role="status" aria-busy={stop !== undefined} className="shrink-0 font-medium tabular-nums">
          {batch.sample
            ? pluralize(done, 'sample answer')
            : done === total && !stop
              ? `All ${formatNumber(total)} done`
              : `${formatNumber(done)} of ${formatNumber(total)} done`}
        </p>
        {!stop && <CachingLine batch={batch} />}
        <span className={`h-1.5 flex-1 overflow-hidden rounded-full bg-line ${done === total ? 'invisible' : ''}`}>
          <span className="block h-full bg-accent" style={{ width: `${(100 * done) / total}%` }} />
        </span>
        {!batch.sample && (
          <span className="shrink-0 text-muted tabular-nums">
            {dollars(spent)}
            {batch.target === 'simulator' && ' if real'}
          </span>
        )}
        <div className="flex">{children}</div>
        {stop && (
          <Button look="outline" icon={Square} onClick={() => isRepeatPress() || stop()}>
            {isStopping ? 'Stop now' : 'Stop'}
          </Button>
        )}
        {!stop && !batch.sample && done < total && (
          <Button look="primary" icon={Play} onClick={() => isRepeatPress() || resumeBatch(batch.id)}>
            Resume
          </Button>
        )}
      </div>
      {throttled && !isStopping && <Callout tone="warning" text={throttled} />}
      {isStopping && <p className="text-muted">Calls in progress get {STOP_GRACE_MS / 1000} seconds to finish.</p>}
      {ending && <Halt ending={ending} batch={batch} />}
      {ending?.abandoned && (
        <Callout tone="warning">
          <p>Cancelled {pluralize(ending.abandoned, 'call')} in progress, which may be billed.</p>
        </Callout>
      )}
    </div>
  );
}

function CachingLine({ batch }: { batch: Batch }): ReactElement | null {
  const sentence = useMemo(() => {
    const savings = new CacheSavings(batch.draft, batch.target);
    for (const result of batch.results) savings.add(result);
    return savings.sentence();
  }, [batch]);
  return sentence ? (
    <p className="text-muted tabular-nums max-md:order-last max-md:w-full max-md:text-xs">{sentence}</p>
  ) : null;
}

const failedIn = ({ results }: Batch): Batch['results'] => results.filter((result) => !isValidResult(result));

type Props = { batch: Batch; scores: Scores; sources?: BatchSources; isOfOther: boolean; onCompare: () => void };

export function Results({ batch, scores, sources, isOfOther, onCompare }: Props): ReactElement {
  const [open, setOpen] = useState<Line>();
  const isRunning = useBatch(({ stop }) => stop !== undefined);

  const match = useDraft(({ draft }) => draft.match);
  const { scorer, lines } = scores;
  const stem = `${fileStem(batch.draft.title)}-${batch.sample ? 'sample-' : ''}results`;
  const failed = useMemo(() => failedIn(batch).length, [batch]);

  const unsourcedOf = unsourcedReader(sources);
  /** A file with some answers not yet searched would read as if their inputs had no text. */
  async function save(extension: string, type: string, write: () => string): Promise<void> {
    const isWaiting = sources && searchCoverage(batch.results, sources.sourcesOf).waiting > 0;
    const dismiss = isWaiting && notify({ text: 'The file is saved once every answer has been searched.' });
    if (dismiss) await sources.finish().then(dismiss);
    download(`${stem}.${extension}`, write(), type);
  }
  const saveCsv = (): Promise<void> =>
    save('csv', 'text/csv', () => csv(scorer.draft, scorer.columns, lines, unsourcedOf));
  const saveJsonLines = (): Promise<void> =>
    save('jsonl', 'application/jsonl', () =>
      lines.map((line) => `${jsonLine(scorer.draft, line, unsourcedOf(line))}\n`).join(''),
    );
  const rerun = failed > 0 && !batch.sample && (
    <Button icon={RotateCcw} disabled={isRunning} onClick={() => resumeBatch(batch.id, failedIn)}>
      Rerun {formatNumber(failed)} without a valid answer
    </Button>
  );
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-auto">
      {batch.sample ? <Sample of="batch" /> : batch.target === 'simulator' && <Simulated />}
      <Progress batch={batch}>
        <Button icon={Download} disabled={scores.isScoring} onClick={saveCsv}>
          CSV
        </Button>
        <Button icon={Download} disabled={scores.isScoring} onClick={saveJsonLines}>
          JSON Lines
        </Button>
      </Progress>
      <BatchReport
        batch={batch}
        scores={scores}
        sources={sources}
        summary={
          <>
            <div className="shrink-0 px-3 pb-2 empty:hidden">
              <ComparisonLine batch={batch} onOpen={onCompare} />
            </div>
            {!isOfOther && <NearMisses lines={lines} onSetRule={setRule} />}
          </>
        }
        actions={rerun}
        onOpen={setOpen}
        match={match}
        onSetRule={isOfOther ? undefined : setRule}
        onSwitchField={switchSources}
      />
      {open && (
        <CaseDialog
          batch={batch}
          line={open}
          onClose={() => setOpen(undefined)}
          onRerun={isRunning ? undefined : (job) => resumeBatch(batch.id, () => [job])}
        />
      )}
    </div>
  );
}

import { ListChecks, ScanSearch } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import type { Line } from '../../../core/cases/line.ts';
import { reviewQueue } from '../../../core/cases/review.ts';
import { type SourcesOf, searchCoverage } from '../../../core/cases/source-figures.ts';
import { formatNumber } from '../../../core/wording.ts';
import { useBatch } from '../../state/batch.ts';
import { currentDraft, useDraft } from '../../state/draft.ts';
import { startReview, useReview } from '../../state/review.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { inSlices } from '../scores/in-slices.ts';
import { Queue } from './Queue.tsx';

type Props = {
  batch: Batch;
  /** Of the batch, under the open draft. */
  scores: { lines: Line[]; isScoring: boolean };
  sourcesOf: SourcesOf | undefined;
  onShowResults: () => void;
};

const searchesNothing: SourcesOf = () => ({ isSearched: false });

/** The review queue of a batch. It starts once the doubts are known, as they decide its order. */
export function Review({ batch, scores, sourcesOf = searchesNothing, onShowResults }: Props): ReactElement {
  const draftId = useDraft(({ id }) => id);
  const hasTable = useDraft(({ draft }) => draft.cases !== undefined);
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const review = useReview((state) => state.review);
  const [started, setStarted] = useState<string>();
  const [hurried, setHurried] = useState<string>();
  // Answers that come in later join the queue when it is next opened, and never while it is on show.
  const isCurrent =
    review !== undefined &&
    review.draftId === draftId &&
    review.batch.id === batch.id &&
    (started === batch.id || (review.batch.results === batch.results && review.at < review.cases.length));
  const coverage = isCurrent ? undefined : searchCoverage(batch.results, sourcesOf);
  const isReady = coverage?.waiting === 0 && !scores.isScoring && !isRunning;
  const isStarting = !isCurrent && (isReady || hurried === batch.id);
  const start = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    const queue = await inSlices(reviewQueue(batch.draft, currentDraft(), scores.lines, sourcesOf), signal);
    if (!queue || signal.aborted) return;
    startReview(batch, queue);
    setStarted(batch.id);
    setHurried(undefined);
  });
  useEffect(() => {
    const stop = new AbortController();
    if (isCurrent) setStarted(batch.id);
    if (isStarting) void start(stop.signal);
    return () => stop.abort();
  }, [isCurrent, isStarting, batch.id]);

  if (!hasTable)
    return (
      <Empty icon={ListChecks} title="Nothing to review yet">
        <p>Run a table of cases. Then accept or correct each answer here, and it becomes that case’s label.</p>
      </Empty>
    );
  if (!isCurrent)
    return (
      <Empty icon={ScanSearch} title={isRunning ? 'Waiting for the answers' : 'Looking for suspect answers'}>
        <p role="status">
          {formatNumber((coverage?.answers ?? 0) - (coverage?.waiting ?? 0))} examined. The suspect ones will come
          first.
        </p>
        <Button
          look="outline"
          className="text-ink"
          disabled={scores.lines.length === 0}
          onClick={() => setHurried(batch.id)}
        >
          Start now
        </Button>
      </Empty>
    );
  if (review.cases.length === 0)
    return (
      <Empty icon={ListChecks} title="No answers to review">
        <p>This batch has no JSON or tool call for any case in the current table. Run the cases again.</p>
      </Empty>
    );
  return <Queue review={review} onShowResults={onShowResults} />;
}

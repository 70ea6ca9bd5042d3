import { ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { useDraft } from '../../state/draft.ts';
import { Empty } from '../../ui/Empty.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { CompareView } from '../compare/CompareView.tsx';
import { Review } from '../review/Review.tsx';
import { useScores } from '../scores/useScores.ts';
import { Results } from './Results.tsx';
import { setRule } from './set-rule.ts';
import { storedSearch } from './stored-search.ts';
import { useBatchSources } from './useBatchSources.ts';

const CostView = onDemand(() => import('./CostView.tsx'));

export type BatchView = 'results' | 'review' | 'compare' | 'cost';

type Props = { batch: Batch; view: BatchView; onView: (view: BatchView) => void };

/** The views of one batch, which share its scores. A batch of another draft keeps its own rules and expected values. */
export function BatchViews({ batch, view, onView }: Props): ReactElement {
  const draft = useDraft((state) => state.draft);
  const isOfOther = useIsOfOtherDraft(batch);
  const scores = useScores(batch, isOfOther ? undefined : draft);
  const sources = useBatchSources(batch, storedSearch, draft.sourcesOff);
  if (view === 'review' && isOfOther)
    return (
      <Empty icon={ListChecks} title="This batch is from another draft">
        <p>
          A review writes labels into the open draft’s table. Open “<bdi>{batch.draft.title}</bdi>” to review it.
        </p>
      </Empty>
    );
  if (view === 'review')
    return (
      <Review batch={batch} scores={scores} sourcesOf={sources?.sourcesOf} onShowResults={() => onView('results')} />
    );
  return (
    <>
      {isOfOther && (
        <p className="border-b bg-canvas px-3 py-1.5 text-muted">
          These results are from another draft, “<bdi>{batch.draft.title}</bdi>”.
        </p>
      )}
      {view === 'cost' ? (
        <CostView batch={batch} scores={scores} isOfOther={isOfOther} />
      ) : view === 'compare' ? (
        <CompareView batch={batch} onSetRule={isOfOther ? undefined : setRule} />
      ) : (
        <Results
          batch={batch}
          scores={scores}
          sources={sources}
          isOfOther={isOfOther}
          onCompare={() => onView('compare')}
        />
      )}
    </>
  );
}

import { useQuery } from '@tanstack/react-query';
import { Share2, X } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { type Batch, variantAlone, variantLetter, variantName } from '../../../core/cases/batch.ts';
import { checkLines } from '../../../core/cases/check-lines.ts';
import { rateSteps } from '../../../core/cases/forecast.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { headlineVariant, wordingOf } from '../../../core/report/build.ts';
import { forecastPrices } from '../../../core/report/prices.ts';
import type { Run } from '../../../core/run/run.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { switchSources, useDraft } from '../../state/draft.ts';
import { pinnedQuery } from '../../state/history.ts';
import { useReceivedReport } from '../../state/received-report.ts';
import { useRun } from '../../state/run.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { shownBatchQuery } from '../../state/shown-batch.ts';
import { goTo, openDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import { storedSearch } from '../cases/stored-search.ts';
import { useScoresWith } from '../scores/useScoresWith.ts';
import { useSliced } from '../scores/useSliced.ts';
import { storedTracer } from '../sources/DraftSources.tsx';
import { BatchDetails } from './BatchDetails.tsx';
import { Deck, modelTitle, type Slide } from './Deck.tsx';
import { ItemsInParts } from './ItemsInParts.tsx';
import { ItemsContext } from './items.ts';
import { LiveTry, withDemo } from './LiveTry.tsx';
import { forgetLiveTryRequest, isLiveTryRequested } from './live-request.ts';
import { MissingVolume, ReportEditor } from './report/ReportEditor.tsx';
import { pendingSlide, reportSlides } from './report/slides.tsx';
import { useFigures } from './report/useFigures.ts';
import { runSlide, SAMPLE_SUBTITLE } from './run-slide.tsx';
import { LARGE_BUTTON } from './Stage.tsx';

const LIVE_SLIDE = 'live';

const nameOf = (draft: Draft, variant: number): string =>
  draft.variants?.length
    ? `Variant ${variantLetter(variant)}: ${variantName(draft, variant)}`
    : modelTitle(draft.model);

/** By column, so that it is never read against another table’s. */
type Demo = Map<string, string>;

/** `demo` is the input chosen for the live try. Both outlast the slides, which are made anew when a batch has loaded. */
type Position = {
  current: string | undefined;
  onGo: (id: string) => void;
  demo: Demo | undefined;
  onDemo: (demo: Demo | undefined) => void;
};

/** The report's slides if there is one, then the open draft to try, then the pinned runs. */
function Slides({
  report,
  canShare,
  current,
  onGo,
  demo,
  onDemo,
}: Position & { report?: Slide[]; canShare?: boolean }): ReactElement {
  const [openedAt] = useState(Date.now);
  const { data: pinned = [] } = useQuery(pinnedQuery);
  const open = useDraft((state) => state.draft);
  // Without a table the prompt itself is edited, and that is the draft's own.
  const variant = report && open.cases ? headlineVariant(open, open) : 0;
  const columns = open.cases?.columns ?? [];
  const draft = useMemo(() => {
    const row = open.cases?.columns.map((name) => demo?.get(name));
    const fits = row?.every((cell) => cell !== undefined);
    return withDemo(variant > 0 ? variantAlone(open, variant) : open, fits ? (row as string[]) : undefined);
  }, [open, variant, demo]);
  const isSample = useRun(({ run, live }) => !live && run?.reply.sample);
  const isTried = useRun(({ run }) => run !== undefined && run.at >= openedAt);
  useEffect(() => focusSoon('main h1'), []);
  useWindowEvent('keydown', ({ key, target }) => {
    if (key === 'Escape' && !(target as Element).closest('textarea, dialog')) goTo('editor');
  });
  async function goLive(run: Run): Promise<void> {
    if (!(await openDraft(run.draft))) return;
    onDemo(undefined);
    onGo(LIVE_SLIDE);
  }
  const live: Slide = {
    id: LIVE_SLIDE,
    title: draft.title,
    subtitle: `${report ? 'Try it live · ' : ''}${isSample ? SAMPLE_SUBTITLE : nameOf(open, variant)}`,
    content: (
      <LiveTry
        draft={draft}
        table={open.cases}
        since={openedAt}
        onEdit={(row) => onDemo(new Map(columns.map((name, index) => [name, row[index] ?? ''])))}
      />
    ),
    print: isTried ? undefined : 'never',
  };
  const recorded = pinned.map((run) =>
    runSlide(
      run.id,
      run,
      storedTracer,
      <Button look="outline" className={LARGE_BUTTON} onClick={() => goLive(run)}>
        Edit and run live
      </Button>,
    ),
  );
  return (
    <Deck
      slides={[...(report ?? []), live, ...recorded]}
      current={current}
      onGo={onGo}
      isReport={report !== undefined}
      actions={
        <>
          {canShare && (
            <Button look="outline" icon={Share2} onClick={() => openDialog('share')}>
              Share
            </Button>
          )}
          <Button look="outline" icon={X} onClick={() => goTo('editor')}>
            Back to the editor
          </Button>
        </>
      }
    />
  );
}

function SlidesWithReport({ batch, ...position }: Position & { batch: Batch }): ReactElement {
  const open = useDraft((state) => state.draft);
  const own = useIsOfOtherDraft(batch) ? undefined : open;
  const worded = own ?? batch.draft;
  const figures = useFigures(batch, useScoresWith(batch, own, checkLines), headlineVariant(batch.draft, worded));
  const rates = useSliced(batch, () => rateSteps(batch), []);
  if (!figures || !rates) return <Slides {...position} canShare report={[pendingSlide(worded.title)]} />;
  const report = { ...figures, ...wordingOf(worded), prices: forecastPrices(rates, worded.monthlyVolume) };
  const slides = reportSlides(report, storedTracer, {
    editor: own && <ReportEditor report={report} />,
    volumeField: own && <MissingVolume />,
    details: (
      <BatchDetails
        batch={batch}
        scoredBy={own}
        checkLines={checkLines}
        tracer={storedTracer}
        search={storedSearch}
        switches={{ off: open.sourcesOff, onSwitch: switchSources }}
      />
    ),
  });
  return <Slides {...position} canShare report={slides} />;
}

export default function PresentView(): ReactElement | null {
  const draftId = useDraft((state) => state.id);
  const { data: batch, isPending } = useQuery({ ...shownBatchQuery, queryKey: [...shownBatchQuery.queryKey, draftId] });
  const received = useReceivedReport();
  const [current, onGo] = useState(() => (isLiveTryRequested() ? LIVE_SLIDE : undefined));
  useEffect(forgetLiveTryRequest, []);
  const [demo, onDemo] = useState<Demo>();
  if (isPending) return null;
  const position = { current, onGo, demo, onDemo };
  return (
    <ItemsContext value={ItemsInParts}>
      {batch?.results.length ? (
        <SlidesWithReport batch={batch} {...position} />
      ) : (
        <Slides report={received && reportSlides(received, storedTracer)} {...position} />
      )}
    </ItemsContext>
  );
}

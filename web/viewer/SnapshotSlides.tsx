import { ChevronRight, PenLine, Play } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { ServerConfig } from '../../core/api/protocol.ts';
import type { Batch } from '../../core/cases/batch.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { schemasOfDraft } from '../../core/draft/schemas.ts';
import { paidPrices, wordingOf } from '../../core/report/build.ts';
import type { Report } from '../../core/report/report.ts';
import type { Run } from '../../core/run/run.ts';
import { flagOmittedInput } from '../../core/snapshot/omitted-input.ts';
import type { Snapshot } from '../../core/snapshot/snapshot.ts';
import { pluralize } from '../../core/wording.ts';
import { SignOutButton } from '../features/access/SignOutButton.tsx';
import { Deck, modelTitle, type Slide } from '../features/present/Deck.tsx';
import { Input } from '../features/present/Input.tsx';
import { requestLiveTry } from '../features/present/live-request.ts';
import { pendingSlide, reportSlides } from '../features/present/report/slides.tsx';
import { useFigures } from '../features/present/report/useFigures.ts';
import { runSlide } from '../features/present/run-slide.tsx';
import { LARGE_BUTTON, Side, Spread } from '../features/present/Stage.tsx';
import { useScoresWith } from '../features/scores/useScoresWith.ts';
import { editorAddress } from '../features/share/address.ts';
import { Sources } from '../features/sources/Sources.tsx';
import type { Tracer } from '../features/sources/tracer.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { Button } from '../ui/Button.tsx';
import { CodeView } from '../ui/CodeView.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { type Offline, sourcesIn } from './snapshot-sources.ts';

const BatchDetails = onDemand(async () => ({
  default: (await import('../features/present/BatchDetails.tsx')).BatchDetails,
}));

function Detail({ title, text }: { title: string; text: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex items-center gap-1.5 px-3 py-2 font-medium">
        <ChevronRight className="group-open:rotate-90" />
        {title}
      </summary>
      {isOpen && <CodeView text={text} className="px-4 pb-3" />}
    </details>
  );
}

function Texts({ draft, run }: { draft: Draft; run?: Run }): ReactElement {
  const texts = [
    ...schemasOfDraft(draft).map(({ label, text, options }) => [
      options.use === 'tool' ? `Schema of ${label}` : label,
      text,
    ]),
    ['Request', run?.request],
    ['Raw reply', run?.reply.body],
  ];
  return (
    <div className="divide-y rounded-xl border bg-surface text-sm print:hidden">
      {texts.map(([title = '', text]) => text && <Detail key={title} title={title} text={text} />)}
    </div>
  );
}

function useServerConfig(isOffline: boolean): ServerConfig | undefined {
  const [config, setConfig] = useState<ServerConfig>();
  useEffect(() => {
    if (!isOffline)
      fetch('/api/config')
        .then((response) => response.json())
        .then(setConfig, () => {});
  }, [isOffline]);
  return config;
}

const draftSlide = (draft: Draft, tracer: Tracer): Slide => ({
  id: 'draft',
  title: draft.title,
  subtitle: modelTitle(draft.model),
  content: (
    <Spread>
      <Sources tracer={tracer} draft={draft} diagnosis={undefined} startsOpen>
        <Input draft={draft} />
        <Side title="Answer" isCard>
          <p className="py-10 text-center text-muted">This snapshot holds no run.</p>
        </Side>
      </Sources>
    </Spread>
  ),
});

/** This page sends nothing, so the try itself is made in the app. */
const liveSlide = ({ title }: Draft): Slide => ({
  id: 'live',
  title,
  subtitle: 'Try it live',
  print: 'never',
  content: (
    <div className="space-y-5 rounded-2xl border bg-surface px-6 py-20 text-center text-[17px] leading-normal">
      <h2 className="font-semibold text-3xl tracking-tight">See it answer</h2>
      <p className="mx-auto max-w-xl text-muted">
        This opens your own copy, where you can choose the input and run it. Nothing is sent until you press Run.
      </p>
      <Button
        look="primary"
        icon={Play}
        className={LARGE_BUTTON}
        onClick={() => {
          requestLiveTry();
          location.assign(editorAddress('/present'));
        }}
      >
        Try it live
      </Button>
    </div>
  ),
});

type Props = { snapshot: Snapshot; offline?: Offline };

function Slides({ snapshot, offline, report }: Props & { report: Report | undefined }): ReactElement {
  const { draft, runs, batch, omitted } = snapshot;
  const { tracer, search } = useMemo(() => sourcesIn(snapshot, offline), [snapshot, offline]);
  const pagesLeftOut = Object.values(offline?.documents ?? {}).reduce((sum, pdf) => sum + pdf.pagesLeftOut, 0);
  const [current, setCurrent] = useState<string>();
  const { canRun, access } = useServerConfig(offline !== undefined) ?? {};
  const isReport = report !== undefined || batch !== undefined;
  const details = (
    <>
      <Boundary>{batch && <BatchDetails batch={batch} tracer={tracer} search={search} />}</Boundary>
      <Texts draft={batch?.draft ?? draft} />
    </>
  );
  const slides = [
    ...(report ? reportSlides(report, tracer, { details }) : batch ? [pendingSlide(draft.title)] : []),
    ...runs.map((run, index) => runSlide(String(index), run, tracer)),
    ...(isReport && canRun && !omitted.includes('prompts') ? [liveSlide(draft)] : []),
  ];
  const run = runs[Number(current ?? (isReport ? -1 : 0))];
  const below = (
    <footer className="space-y-3 print:hidden">
      {(run || !isReport) && <Texts draft={run?.draft ?? draft} run={run} />}
      <p className="text-muted">
        A Formwork {isReport ? 'report' : 'snapshot'}. Nothing is sent to a model from this page.
        {omitted.length > 0 && ` Left out by the sender: ${omitted.join(', ')}.`}
        {pagesLeftOut > 0 && ` This file has no image of ${pluralize(pagesLeftOut, 'more page')} of its PDFs.`}
        {offline && ' To edit it, drop this file into Formwork.'}
      </p>
    </footer>
  );
  const actions = (
    <>
      {canRun && (
        <Button look="outline" icon={PenLine} onClick={() => location.assign(editorAddress())}>
          Open in the editor
        </Button>
      )}
      <SignOutButton access={access} />
    </>
  );
  return (
    <Deck
      slides={slides.length > 0 ? slides : [draftSlide(draft, tracer)]}
      current={current}
      onGo={setCurrent}
      isReport={isReport}
      actions={actions}
      below={below}
    />
  );
}

/** A snapshot may hold a batch and no report, which is then made from the batch. */
function SlidesOfBatch({ batch, ...props }: Props & { batch: Batch }): ReactElement {
  const figures = useFigures(batch, useScoresWith(batch, undefined, undefined), 0);
  const report = useMemo(
    () => figures && { ...figures, ...wordingOf(batch.draft), prices: paidPrices(batch) },
    [figures, batch],
  );
  return <Slides {...props} report={report} />;
}

export function SnapshotSlides({ snapshot: given, offline }: Props): ReactElement {
  const snapshot = useMemo(() => flagOmittedInput(given), [given]);
  const { batch, report } = snapshot;
  return batch && !report ? (
    <SlidesOfBatch snapshot={snapshot} offline={offline} batch={batch} />
  ) : (
    <Slides snapshot={snapshot} offline={offline} report={report} />
  );
}

import { type ReactElement, useState } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import type { Report } from '../../../core/report/report.ts';
import { buildReportSnapshot } from '../../../core/snapshot/build.ts';
import { reportContents } from '../../../core/snapshot/describe.ts';
import { projectNames } from '../../../core/snapshot/secrets.ts';
import { formatNumber } from '../../../core/wording.ts';
import { useConfig } from '../../platform/config.ts';
import { readFile } from '../../platform/storage/files.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { currentDraft } from '../../state/draft.ts';
import { Toggle } from '../../ui/controls.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { Deck } from '../present/Deck.tsx';
import { reportSlides } from '../present/report/slides.tsx';
import { storedTracer } from '../sources/DraftSources.tsx';
import { Contents } from './Contents.tsx';
import { ShareOptions } from './ShareOptions.tsx';
import { useSnapshot } from './useSnapshot.ts';

/** The snapshot's own report, in the components that the reader's page uses. */
function Preview({ report }: { report: Report }): ReactElement {
  const [current, setCurrent] = useState<string>();
  return (
    <div className="lg:[zoom:0.6]">
      <Deck slides={reportSlides(report, storedTracer)} current={current} onGo={setCurrent} isReport isPreview />
    </div>
  );
}

export function ReportShare({ batch }: { batch: Batch }): ReactElement {
  const [open] = useState(currentDraft);
  const draft = useIsOfOtherDraft(batch) ? batch.draft : open;
  const [withAllCases, setWithAllCases] = useState(false);
  const project = useConfig()?.project;
  const { snapshot, text, version, problem } = useSnapshot(
    ['report', batch.id, draft === open, withAllCases, project],
    () => buildReportSnapshot({ draft, runs: [], batch, project, readFile }, withAllCases),
  );
  const report = snapshot?.report;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="min-w-0 space-y-1 lg:sticky lg:top-0">
        <h3 className="caption">What the reader will see</h3>
        <Scroller label="Preview" className="h-[45vh] rounded-lg border bg-canvas lg:h-[62vh]">
          {report ? (
            <Preview report={report} />
          ) : (
            !problem && <p className="p-10 text-center text-muted">Making the report…</p>
          )}
        </Scroller>
      </div>
      <div className="min-w-0 space-y-4">
        <section aria-label="What is in it" className="space-y-1">
          <h3 className="caption">What is in it</h3>
          <ul className="min-h-24 list-disc space-y-0.5 pl-4 marker:text-muted">
            {snapshot && report && reportContents(snapshot, report).map((item) => <li key={item}>{item}</li>)}
          </ul>
          <div className="-mx-1">
            <Toggle checked={withAllCases} onChange={setWithAllCases}>
              Include all {formatNumber(batch.draft.cases?.rows.length ?? 1)} cases and their answers
            </Toggle>
          </div>
          <Contents text={text}>
            {Object.keys(snapshot?.files ?? {}).length > 0 && ' Nothing is taken out of the documents themselves.'}
          </Contents>
        </section>
        {problem && <Callout tone="error" text={problem} />}
        <div>
          {snapshot && !problem && (
            <ShareOptions snapshot={snapshot} version={version} projects={projectNames([], project)} />
          )}
        </div>
      </div>
    </div>
  );
}

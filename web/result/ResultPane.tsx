import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { withSelectedRow } from '../../core/cases/fill.ts';
import { type ResultTab, useView } from '../app/view.ts';
import { useDraft } from '../draft/store.ts';
import { useRun } from '../run/store.ts';
import { Empty } from '../ui/Empty.tsx';
import { shortcutName } from '../ui/keys.ts';
import { onDemand } from '../ui/onDemand.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { LiveResult } from './LiveResult.tsx';
import { RawView } from './RawView.tsx';
import { RequestPreview } from './RequestPreview.tsx';
import { RunResult } from './RunResult.tsx';

const AdaptedPane = onDemand(() => import('../adapt/AdaptedPane.tsx'));
const CodePane = onDemand(() => import('../export/CodePane.tsx'));

const TABS: { id: ResultTab; label: string }[] = [
  { id: 'result', label: 'Result' },
  { id: 'raw', label: 'Raw' },
  { id: 'request', label: 'Request' },
  { id: 'adapted', label: 'Adapted' },
  { id: 'code', label: 'Code' },
];

function Reply({ tab }: { tab: ResultTab }): ReactElement {
  const { run, live } = useRun();
  const reply = live ? live.reply : run?.reply;
  return (
    <>
      {tab === 'raw' && reply && <RawView reply={reply} />}
      {/* Hidden rather than removed, so that half-typed tool results outlast a look at another tab. */}
      <div hidden={tab !== 'result' && (tab !== 'raw' || reply !== undefined)} className="flex min-h-0 flex-1 flex-col">
        {live ? (
          <LiveResult live={live} />
        ) : run ? (
          <RunResult key={run.id} run={run} />
        ) : (
          <Empty icon={Play} title="No result yet">
            <p>Press Run or {shortcutName('Enter')}. The answer appears here, checked against your schema.</p>
          </Empty>
        )}
      </div>
    </>
  );
}

export function ResultPane(): ReactElement {
  const adapt = useDraft(({ draft }) => draft.adapt);
  const tabs = TABS.filter(({ id }) => adapt || id !== 'adapted');
  const tab = useView(({ resultTab }) => (tabs.some(({ id }) => id === resultTab) ? resultTab : 'result'));
  const sent = useRun(({ run, live }) => (live ? undefined : run?.draft));
  const isEarlier = useDraft(({ draft }) => sent !== undefined && sent !== withSelectedRow(draft));
  const announcement = useRun(({ run, live }) =>
    live ? 'Running' : run && `${run.reply.simulated ? 'Simulated. ' : ''}${run.diagnosis.title.replaceAll('`', '')}`,
  );
  return (
    <>
      <div className="pane-bar justify-between">
        <Tabs
          label="Result views"
          tabs={tabs}
          current={tab}
          onSelect={(resultTab) => useView.setState({ resultTab })}
        />
        {isEarlier && (tab === 'result' || tab === 'raw') && (
          <span
            className="shrink-0 rounded bg-hover px-1.5 py-0.5 text-muted text-xs"
            title="The draft has been edited since this run"
          >
            Earlier draft
          </span>
        )}
      </div>
      <p role="status" className="sr-only">
        {announcement}
      </p>
      {tab === 'request' && <RequestPreview />}
      {tab === 'adapted' && <AdaptedPane />}
      {tab === 'code' && <CodePane />}
      <Reply tab={tab} />
    </>
  );
}

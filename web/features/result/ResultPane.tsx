import { History, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { withoutBackticks } from '../../../core/wording.ts';
import { useDraft } from '../../state/draft.ts';
import { useRun } from '../../state/run.ts';
import { isStale } from '../../state/stale.ts';
import { type ResultTab, selectResultTab, useView } from '../../state/view.ts';
import { Empty } from '../../ui/Empty.tsx';
import { shortcutName } from '../../ui/keys.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { Tabs } from '../../ui/Tabs.tsx';

const Reply = onDemand(() => import('./Reply.tsx'), { isEssential: true });
const RequestPreview = onDemand(() => import('./RequestPreview.tsx'), { isEssential: true });
const AdaptedPane = onDemand(() => import('../adapt/AdaptedPane.tsx'));
const CodePane = onDemand(() => import('../export/CodePane.tsx'));

const TABS: { id: ResultTab; label: string }[] = [
  { id: 'result', label: 'Result' },
  { id: 'raw', label: 'Raw' },
  { id: 'request', label: 'Request' },
  { id: 'adapted', label: 'Adapted' },
  { id: 'code', label: 'Code' },
];

export function ResultPane(): ReactElement {
  const adapt = useDraft(({ draft }) => draft.adapt);
  const tabs = TABS.filter(({ id }) => adapt || id !== 'adapted');
  const tab = useView(({ resultTab }) => (tabs.some(({ id }) => id === resultTab) ? resultTab : 'result'));
  const replyView = tab === 'result' || tab === 'raw' ? tab : undefined;
  const hasReply = useRun(({ run, live }) => (run ?? live) !== undefined);
  const sent = useRun(({ run, live }) => (live ? undefined : run?.draft));
  const isEarlier = useDraft(({ draft }) => sent !== undefined && isStale(sent, draft));
  const announcement = useRun(({ run, live }) =>
    live
      ? 'Running'
      : run &&
        `${run.reply.sample ? 'Sample. ' : run.reply.simulated ? 'Simulated. ' : ''}${withoutBackticks(run.diagnosis.title)}`,
  );
  return (
    <>
      <div className="@container pane-bar justify-between">
        <Tabs id="result-tabs" label="Result views" tabs={tabs} current={tab} onSelect={selectResultTab} />
        {isEarlier && replyView && (
          <span
            className="flex h-5 shrink-0 items-center gap-1 rounded bg-hover px-1.5 text-muted text-xs"
            title="The draft has been edited since this run"
          >
            <History />
            <span className={adapt ? '@max-[26rem]:sr-only' : '@max-[21rem]:sr-only'}>Earlier draft</span>
          </span>
        )}
      </div>
      <p role="status" className="sr-only">
        {announcement}
      </p>
      {tab === 'request' && <RequestPreview />}
      {tab === 'adapted' && <AdaptedPane />}
      {tab === 'code' && <CodePane />}
      {hasReply ? (
        <Reply view={replyView} />
      ) : (
        replyView && (
          <Empty icon={Play} title="No result yet">
            <p>Press Run or {shortcutName('Enter')}. The answer appears here, checked against your schema.</p>
          </Empty>
        )
      )}
    </>
  );
}

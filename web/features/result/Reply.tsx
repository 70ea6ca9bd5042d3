import type { ReactElement } from 'react';
import { useRun } from '../../state/run.ts';
import { LiveResult } from './LiveResult.tsx';
import { RawView } from './RawView.tsx';
import { RunResult } from './RunResult.tsx';

/** The reply that is arriving, or else the last one. */
export default function Reply({ view }: { view: 'result' | 'raw' | undefined }): ReactElement {
  const { run, live } = useRun();
  const reply = live ? live.reply : run?.reply;
  const isRaw = view === 'raw' && reply !== undefined;
  return (
    <>
      {isRaw && <RawView reply={reply} />}
      {/* Hidden rather than removed, so that folded branches and the scroll position outlast a look at another tab. */}
      <div hidden={isRaw || !view} className="flex min-h-0 flex-1 flex-col">
        {live ? <LiveResult live={live} /> : run && <RunResult key={run.id} run={run} />}
      </div>
    </>
  );
}

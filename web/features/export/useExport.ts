import { useEffect, useState } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import type { Export, ExportOptions } from '../../../core/export/export.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { messageOf } from '../../ui/notices.ts';
import type { Jobs } from './worker.ts';

/** A worker of its own keeps the emitters out of the first page load. */
const inWorker = jobCaller<Jobs>(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

type Exported = { code?: Export; problem?: string };

let queue: Promise<void> = Promise.resolve();

/** The last export stays visible until the next is ready. A queued export whose draft has changed is skipped. */
export function useExport(draft: Draft | undefined, { variant, api, method }: ExportOptions): Exported {
  const [exported, setExported] = useState<Exported>({});
  useEffect(() => {
    let isWanted = true;
    queue = queue.then(async () => {
      if (!isWanted || !draft) return;
      const next = await inWorker('exportDraft', draft, { variant, api, method }).then(
        (result): Exported => (result.blocked ? { problem: result.blocked.reason } : { code: result }),
        (error): Exported => ({ problem: messageOf(error) }),
      );
      if (isWanted) setExported(next);
    });
    return () => {
      isWanted = false;
    };
  }, [draft, variant, api, method]);
  return exported;
}

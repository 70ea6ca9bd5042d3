import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { Draft } from '../../../core/draft/draft.ts';
import type { Choice, Export } from '../../../core/export/export.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { messageOf } from '../../ui/notices.ts';
import type { Jobs } from './worker.ts';

const DEADLINE_MS = 30_000;

/** A worker of its own keeps the emitters out of the first page load. */
const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);

/** Until the user chooses an API, it follows the target of the runs. */
export const useChoice = create<Omit<Choice, 'api'> & Partial<Choice>>(() => ({ variant: 'python' }));

type Outcome = { code?: Export; problem?: string };

let queue: Promise<void> = Promise.resolve();

/** The last export stays on show until the next is ready. Orders that went stale in the queue are skipped. */
export function useExport(draft: Draft | undefined, { variant, api, method }: Choice): Outcome {
  const [outcome, setOutcome] = useState<Outcome>({});
  useEffect(() => {
    let isWanted = true;
    queue = queue.then(async () => {
      if (!isWanted || !draft) return;
      const next = await inWorker('exportDraft', draft, { variant, api, method }).then(
        (result): Outcome => (result.blocked ? { problem: result.blocked.reason } : { code: result }),
        (error): Outcome => ({ problem: messageOf(error) }),
      );
      if (isWanted) setOutcome(next);
    });
    return () => {
      isWanted = false;
    };
  }, [draft, variant, api, method]);
  return outcome;
}

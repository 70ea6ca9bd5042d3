import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Target } from '../../../core/api/endpoint.ts';
import type { Measurement } from '../../../core/cases/measured.ts';
import type { BatchPlan } from '../../../core/cases/plan.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { loadBatch } from '../../platform/storage/batches.ts';
import { listSummaries, loadRun } from '../../platform/storage/runs.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { useBatch } from '../../state/batch.ts';
import { ownBatches } from '../../state/batch-list.ts';
import { currentDraft, useDraft } from '../../state/draft.ts';
import { useRun } from '../../state/run.ts';
import { draftKey } from './draft-key.ts';

const LATEST = { batches: 3, runs: 20 };

/** Handing all of a large batch to the worker would hold up the page. */
const MAX_SAMPLES = 2000;

async function measureBatch(id: string): Promise<Measurement[]> {
  const batch = await loadBatch(id);
  if (!batch) return [];
  const step = Math.ceil(batch.results.length / MAX_SAMPLES);
  return inWorker(
    'measure',
    batch.draft,
    batch.results.filter(({ row }) => row % step === 0),
  );
}

/** A run names no draft, so it belongs to the one that has a message of its own. */
async function measureRun(id: string): Promise<Measurement[]> {
  const run = await loadRun(id);
  const { messages } = currentDraft();
  if (!run?.draft.messages.some((sent) => messages.some((message) => message.id === sent.id))) return [];
  const { kind, usage } = run.diagnosis;
  return inWorker('measure', run.draft, [{ row: 0, variant: 0, kind, usage, simulated: run.reply.simulated }]);
}

async function measureOpenDraft(): Promise<Measurement[]> {
  const batches = (await ownBatches()).filter(({ target }) => target !== 'simulator').slice(0, LATEST.batches);
  const runs = (await listSummaries()).filter(({ simulated }) => !simulated).slice(0, LATEST.runs);
  const measuring = [...batches.map(({ id }) => measureBatch(id)), ...runs.map(({ id }) => measureRun(id))];
  return (await Promise.all(measuring)).flat();
}

/** What running the cases takes, estimated from the draft's latest real calls. The plan does not wait for those. */
export function usePlan(draft: Draft, target: Target): UseQueryResult<BatchPlan> {
  const id = useDraft((state) => state.id);
  const runId = useRun(({ run }) => run?.id);
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const { data: measurements = [] } = useQuery({
    queryKey: ['batches', 'measured', id, runId],
    queryFn: measureOpenDraft,
    // Read again once a batch has ended.
    enabled: !isRunning,
    gcTime: 0,
  });
  return useQuery({
    queryKey: ['plan', draftKey(draft), target, measurements.map(({ calls, input, output }) => [calls, input, output])],
    queryFn: () => inWorker('planBatch', draft, target, { measurements }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

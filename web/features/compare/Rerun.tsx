import { RotateCcw } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Target } from '../../../core/api/endpoint.ts';
import type { BatchPlan } from '../../../core/cases/plan.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { pluralize } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { startBatch, useBatch } from '../../state/batch.ts';
import { useBatchList } from '../../state/batch-list.ts';
import { useDraft } from '../../state/draft.ts';
import { goTo, useTarget, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { messageOf, notifyError } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';

/** Planning copies the whole table to the worker, so it waits for a pause in the typing. */
const PLAN_DELAY_MS = 250;

type Planned = { draft: Draft; target: Target; plan: BatchPlan };

function describe({ plan, target }: Planned): string {
  if (plan.problem !== undefined) return plan.problem;
  const cost = target === 'simulator' ? 'simulated and free' : `about ${dollars(plan.cost)}`;
  return `${pluralize(plan.calls, 'call')}, ${cost}. ${plan.caution ?? ''}`;
}

function RerunButton(): ReactElement {
  const draft = useDraft((state) => state.draft);
  const target = useTarget() ?? 'vertex';
  const isRunning = useBatch(({ stop }) => stop !== undefined);
  const [planned, setPlanned] = useState<Planned>();
  useEffect(() => {
    const timer = setTimeout(async () => {
      const plan = await inWorker('planBatch', draft, target).catch((error) => ({ problem: messageOf(error) }));
      setPlanned({ draft, target, plan });
    }, PLAN_DELAY_MS);
    return () => clearTimeout(timer);
  }, [draft, target]);
  // Money is spent only on the draft that the estimate is for.
  const isReady = planned?.draft === draft && planned.target === target && planned.plan.problem === undefined;
  function rerun(): void {
    startBatch(draft).catch(notifyError);
    goTo('cases');
  }
  return (
    <div className="flex items-center gap-2 border-t p-1.5">
      <Button
        look="outline"
        icon={RotateCcw}
        aria-describedby="rerun-estimate"
        disabled={!isReady || isRunning}
        onClick={rerun}
      >
        Rerun all cases
      </Button>
      <p id="rerun-estimate" className="min-w-0 text-muted text-xs [overflow-wrap:anywhere]">
        <Prose>{isRunning ? 'A batch is running.' : planned ? describe(planned) : ''}</Prose>
      </p>
    </div>
  );
}

/** Offered in the editor once a draft has a batch. The editor stays mounted behind other screens, where it plans nothing. */
export default function Rerun(): ReactElement | null {
  const hasBatch = useBatchList().own.length > 0;
  const isEditing = useView(({ screen }) => screen === 'editor');
  return hasBatch && isEditing ? <RerunButton /> : null;
}

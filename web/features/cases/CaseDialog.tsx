import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo, useState } from 'react';
import { type Batch, type Job, jobKey, variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import type { Line } from '../../../core/cases/scorer.ts';
import { answerOf } from '../../../core/cases/sources.ts';
import { draftAsRead } from '../../../core/cases/turns.ts';
import type { Run } from '../../../core/run/run.ts';
import { loadCaseRun } from '../../platform/storage/batches.ts';
import { openWithRun } from '../../state/shown-run.ts';
import { goTo } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';
import { AnswerView } from '../answer/AnswerView.tsx';
import { Conversation } from '../conversation/Conversation.tsx';
import { RawView } from '../result/RawView.tsx';
import { Sample } from '../result/Sample.tsx';
import { Simulated } from '../result/Simulated.tsx';
import { DraftSources } from '../sources/DraftSources.tsx';
import { Pair } from '../sources/Pair.tsx';
import { SourcesSummary } from '../sources/SourcesSummary.tsx';
import { callsOf } from './calls.ts';
import { ReasonList } from './ReasonList.tsx';
import { missMarks } from './reasons.ts';
import { verdictOf } from './verdict.ts';

const TABS = [
  { id: 'result', label: 'Result' },
  { id: 'conversation', label: 'Conversation' },
  { id: 'raw', label: 'Raw' },
  { id: 'request', label: 'Request' },
];

const MAX_REASONS = 50;

type Props = { batch: Batch; line: Line; onRerun?: (job: Job) => void; onClose: () => void };

function Answer({ batch, line, run }: { batch: Batch; line: Line; run?: Run | null }): ReactElement {
  const { result, misses } = line;
  const draft = useMemo(() => draftAsRead(variantDrafts(batch.draft), result), [batch.draft, result]);
  const { tone, title } = verdictOf(line);
  const { output, text = result.text } = run?.diagnosis ?? {};
  // A run holds the last turn's calls only, and the result the case's first.
  const calls = result.turns ? undefined : run?.diagnosis.calls;
  const answer =
    output ??
    calls?.[0] ??
    (result.json === undefined
      ? undefined
      : { json: result.json, violations: [], notes: [], suspects: result.suspects });
  const tool = output ? undefined : (calls?.[0]?.name ?? answerOf(draft, result)?.tool);
  const missed = missMarks(misses);
  const made = callsOf(result);
  return (
    <DraftSources
      draft={draft}
      diagnosis={{ output: answer && { ...answer, tool } }}
      isSimulated={result.simulated && !result.sample}
      startsOpen
    >
      {result.sample ? <Sample /> : result.simulated && <Simulated />}
      <Pair>
        <Scroller label="Verdict of the case" className="max-h-1/2 shrink-0 space-y-2 p-3 stacked:hidden">
          <Callout tone={tone}>
            <p className="font-medium">
              <Prose>{title}</Prose>
            </p>
            <ReasonList line={line} limit={MAX_REASONS} />
            {run && <Advice diagnosis={run.diagnosis} />}
          </Callout>
          {made.length > 0 && (
            <ol aria-label="Tool calls" className="code divide-y rounded-md border">
              {made.map(({ name, json }, index) => (
                <li key={index} className="flex gap-2 px-2.5 py-1">
                  <span className="text-muted">{index + 1}</span>
                  <span className="min-w-0 [overflow-wrap:anywhere]">
                    <b className="font-semibold">{name}</b> <bdi>{json}</bdi>
                  </span>
                </li>
              ))}
            </ol>
          )}
          <SourcesSummary className="pt-1 pl-2.5" />
          {text && <CodeView plain text={text} />}
          {run === null && !result.sample && (
            <p className="text-muted">A snapshot includes a batch’s answers, but not its requests or raw replies.</p>
          )}
        </Scroller>
        {answer && <AnswerView answer={{ ...answer, violations: [...answer.violations, ...missed] }} index={0} />}
      </Pair>
    </DraftSources>
  );
}

export function CaseDialog({ batch, line, onRerun, onClose }: Props): ReactElement {
  const [tab, setTab] = useState('result');
  const { result } = line;
  const { data: run } = useQuery({
    queryKey: ['case-run', batch.id, jobKey(result)],
    queryFn: async () => (await loadCaseRun(batch.id, result)) ?? null,
    gcTime: 0,
  });
  const tabs = run ? TABS.filter(({ id }) => id !== 'conversation' || result.turns) : TABS.slice(0, 1);
  const edit = async ({ draft }: Run): Promise<void> => {
    await openWithRun(draft, run ?? undefined);
    goTo('editor');
  };
  const footer = !batch.sample && (
    <>
      <Button
        look="outline"
        disabled={!onRerun}
        onClick={() => {
          onClose();
          onRerun?.(result);
        }}
      >
        Rerun this case
      </Button>
      {run && (
        <Button look="outline" onClick={() => edit(run)}>
          Open as a draft
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={`Case ${result.row + 1}, variant ${variantLetter(result.variant)}`}
      wide
      onClose={onClose}
      footer={footer}
    >
      <div className="-m-4 flex h-[calc(86vh-7rem)] flex-col">
        <div className="pane-bar">
          <Tabs label="Views of the run" tabs={tabs} current={tab} onSelect={setTab} />
        </div>
        {tab === 'result' && <Answer batch={batch} line={line} run={run} />}
        {tab === 'conversation' && run && <Conversation run={run} />}
        {tab === 'raw' && run && <RawView reply={run.reply} />}
        {tab === 'request' && run && (
          <Scroller label="Request of the case">
            <CodeView text={`POST ${run.url}\n\n${run.request}`} />
          </Scroller>
        )}
      </div>
    </Dialog>
  );
}

import { useQuery } from '@tanstack/react-query';
import { Play, Square, X } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { checkLines } from '../../../core/cases/check-lines.ts';
import type { Cases, Draft } from '../../../core/draft/draft.ts';
import { columnIndex, placeholdersIn, withRow } from '../../../core/draft/placeholders.ts';
import type { Run } from '../../../core/run/run.ts';
import { inWords } from '../../../core/schema/described.ts';
import { useIsOfOtherDraft } from '../../state/batch-list.ts';
import { editMessage, switchSources, useDraft } from '../../state/draft.ts';
import { pinnedQuery } from '../../state/history.ts';
import { type Live, runOrStop, useRun } from '../../state/run.ts';
import { openDraft } from '../../state/saved-drafts.ts';
import { shownBatchQuery } from '../../state/shown-batch.ts';
import { isStale } from '../../state/stale.ts';
import { goTo } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, TextArea } from '../../ui/controls.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import { storedSearch } from '../cases/stored-search.ts';
import { Findings } from '../checks/Findings.tsx';
import { useJudgement } from '../checks/useJudgement.ts';
import { DraftSources, storedTracer } from '../sources/DraftSources.tsx';
import { Sources } from '../sources/Sources.tsx';
import { Answers, Provenance } from './Answers.tsx';
import { BatchSlide } from './BatchSlide.tsx';
import { Input } from './Input.tsx';
import { ItemsInParts } from './ItemsInParts.tsx';
import { ItemsContext } from './items.ts';
import { Recorded } from './Recorded.tsx';
import { Side, Stage } from './Stage.tsx';

/** The draft with a demo input in place of its selected case. The table is test data, which a demo must not change. */
function withDemo(draft: Draft, row: string[] | undefined): Draft {
  return draft.cases && row ? withRow({ ...draft, cases: { ...draft.cases, rows: [row] } }, 0) : draft;
}

type CaseInputsProps = { draft: Draft; cases: Cases; onEdit: (row: string[]) => void };

/** With a case table the placeholders' values are edited, and the prompt above shows the effect. */
function CaseInputs({ draft, cases, onEdit }: CaseInputsProps): ReactElement {
  const { columns, rows, selected } = cases;
  const row = columns.map((_, index) => rows[selected]?.[index] ?? '');
  const used = placeholdersIn(draft)
    .map((name) => columnIndex(cases, name))
    .filter((index) => index >= 0);
  return (
    <div className="space-y-3 print:hidden">
      {[...new Set(used)].map((index) => (
        <Field key={index} label={inWords(columns[index] ?? '')}>
          {(id) => (
            <TextArea
              id={id}
              className="field p-3!"
              value={row[index]}
              onChange={(text) => onEdit(row.with(index, text))}
            />
          )}
        </Field>
      ))}
    </div>
  );
}

function Arriving({ live: { content, reply } }: { live: Live }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const output = content?.json ? { json: content.json.slice(0, 50_000), violations: [], notes: [] } : undefined;
  return (
    <Side title="Answer" isCard aside={<Provenance simulated={reply?.simulated === true} />}>
      <p role="status" className="rounded-lg bg-canvas px-4 py-3 text-[17px] text-muted leading-6">
        The answer is on its way…
      </p>
      <Answers draft={draft} diagnosis={{ output, text: content?.text }} />
    </Side>
  );
}

function Judged({ run, isFresh }: { run: Run; isFresh: boolean }): ReactElement {
  const judgement = useJudgement(run);
  if (!judgement || judgement.tone === 'good') return <Recorded run={run} isFresh={isFresh} />;
  return (
    <Recorded
      run={run}
      isFresh={isFresh}
      verdict={{ tone: judgement.tone, title: `The answer is in the agreed form. ${judgement.summary}` }}
    >
      <div className="mt-3 px-4 text-[15px] leading-6">
        <Findings judgement={judgement} />
      </div>
    </Recorded>
  );
}

/** The first slide is the open draft, which can be edited and run. The pinned runs follow it, and then the batch of cases. */
function Slides(): ReactElement {
  const [openedAt] = useState(Date.now);
  const [index, setIndex] = useState(0);
  const { data: pinned = [] } = useQuery(pinnedQuery);
  const open = useDraft((state) => state.draft);
  const [demo, setDemo] = useState<string[]>();
  const draft = useMemo(() => withDemo(open, demo), [open, demo]);
  const { run, live } = useRun();
  const { data: batch } = useQuery(shownBatchQuery);
  const isOfOther = useIsOfOtherDraft(batch ?? undefined);
  const recorded = pinned[index - 1];
  useEffect(() => focusSoon('main h1'), []);
  useWindowEvent('keydown', ({ key, target, ctrlKey, metaKey, repeat }) => {
    if (key === 'Escape' && !(target as Element).closest('textarea, dialog')) goTo('editor');
    if (key === 'Enter' && (ctrlKey || metaKey) && !repeat && index === 0) runOrStop(draft);
  });
  const frame = {
    slides: { index, count: pinned.length + (batch ? 2 : 1), onGo: setIndex },
    actions: (
      <Button look="outline" icon={X} onClick={() => goTo('editor')}>
        Back to the editor
      </Button>
    ),
  };
  const large = 'h-10! px-4! text-[15px] print:hidden';

  if (batch && index > pinned.length)
    return (
      <Stage {...frame} title={batch.draft.title} model={batch.draft.model}>
        <BatchSlide
          batch={batch}
          scoredBy={isOfOther ? undefined : open}
          checkLines={checkLines}
          tracer={storedTracer}
          search={storedSearch}
          switches={{ off: open.sourcesOff, onSwitch: switchSources }}
        />
      </Stage>
    );
  if (recorded) {
    const goLive = async (): Promise<void> => {
      if (!(await openDraft(recorded.draft))) return;
      setDemo(undefined);
      setIndex(0);
    };
    return (
      <Stage {...frame} title={recorded.name || recorded.draft.title} model={recorded.draft.model}>
        <Sources
          tracer={storedTracer}
          draft={recorded.draft}
          diagnosis={recorded.diagnosis}
          isSimulated={recorded.reply.simulated}
          startsOpen
        >
          <Input draft={recorded.draft}>
            <Button look="outline" className={large} onClick={goLive}>
              Edit and run live
            </Button>
          </Input>
          <Recorded key={recorded.id} run={recorded} />
        </Sources>
      </Stage>
    );
  }
  const shown = live ? undefined : run;
  return (
    <Stage {...frame} title={draft.title} model={draft.model}>
      <DraftSources
        draft={shown?.draft}
        diagnosis={shown?.diagnosis}
        isSimulated={shown?.reply.simulated}
        startsOpen={shown && !isStale(shown.draft, draft)}
      >
        <Input draft={draft} onEdit={draft.cases ? undefined : ({ id }, text) => editMessage(id, () => ({ text }))}>
          {draft.cases && <CaseInputs draft={draft} cases={draft.cases} onEdit={setDemo} />}
          <Button
            look={live ? 'outline' : 'primary'}
            icon={live ? Square : Play}
            className={large}
            onClick={() => runOrStop(draft)}
          >
            {live ? 'Stop' : 'Run'}
          </Button>
          {run && !live && isStale(run.draft, draft) && (
            <p className="text-muted text-sm">The answer shown is to an earlier input.</p>
          )}
        </Input>
        {live ? (
          <Arriving live={live} />
        ) : run ? (
          <Judged key={run.id} run={run} isFresh={run.at >= openedAt} />
        ) : (
          <Side title="Answer" isCard>
            <p className="py-10 text-center text-muted">Press Run to see the answer.</p>
          </Side>
        )}
      </DraftSources>
    </Stage>
  );
}

export default function PresentView(): ReactElement {
  return (
    <ItemsContext value={ItemsInParts}>
      <Slides />
    </ItemsContext>
  );
}

import { Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Cases, Draft } from '../../../core/draft/draft.ts';
import { columnIndex, fileNameIn, placeholdersIn, withRow } from '../../../core/draft/placeholders.ts';
import type { Run } from '../../../core/run/run.ts';
import { inWords } from '../../../core/schema/described.ts';
import { editMessage, useDraft } from '../../state/draft.ts';
import { type Live, runOrStop, useRun } from '../../state/run.ts';
import { isStale } from '../../state/stale.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, SelectField, TextArea } from '../../ui/controls.tsx';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import { Findings } from '../checks/Findings.tsx';
import { useJudgement } from '../checks/useJudgement.ts';
import { DraftSources } from '../sources/DraftSources.tsx';
import { Answers, Provenance } from './Answers.tsx';
import { Input } from './Input.tsx';
import { Recorded } from './Recorded.tsx';
import { LARGE_BUTTON, Side, Spread } from './Stage.tsx';

/** The draft with a demo input in place of its selected case. The table is test data, which a demo must not change. */
export function withDemo(draft: Draft, row: string[] | undefined): Draft {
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

/** A table of documents is tried by choosing one of them. */
function DocumentChoice({
  cases,
  own,
  onEdit,
}: {
  cases: Cases;
  own: string;
  onEdit: (row: string[]) => void;
}): ReactElement | null {
  const names = [...new Set(cases.rows.map((row) => fileNameIn(cases, row)))].filter(Boolean);
  return names.length > 1 ? (
    <div className="text-sm print:hidden">
      <SelectField
        label="Document"
        value={own}
        options={names.map((name) => [name, name])}
        onChange={(name) => onEdit(cases.rows.find((row) => fileNameIn(cases, row) === name) ?? [])}
      />
    </div>
  ) : null;
}

/** `table` is the draft's own, where `draft` has a demo input in its place. A run made `since` is fresh. */
type Props = { draft: Draft; table: Cases | undefined; since: number; onEdit: (row: string[]) => void };

/** The open draft, which can be edited and run. */
export function LiveTry({ draft, table, since, onEdit }: Props): ReactElement {
  const { run, live } = useRun();
  useWindowEvent('keydown', ({ key, ctrlKey, metaKey, repeat }) => {
    if (key === 'Enter' && (ctrlKey || metaKey) && !repeat) runOrStop(draft);
  });
  const { cases } = draft;
  const shown = live ? undefined : run;
  return (
    <Spread>
      <DraftSources
        draft={shown?.draft}
        diagnosis={shown?.diagnosis}
        isSimulated={shown?.reply.simulated && !shown.reply.sample}
        startsOpen={shown && !isStale(shown.draft, draft)}
      >
        <Input draft={draft} onEdit={cases ? undefined : ({ id }, text) => editMessage(id, () => ({ text }))}>
          {cases && table && (
            <DocumentChoice cases={table} own={fileNameIn(cases, cases.rows[cases.selected] ?? [])} onEdit={onEdit} />
          )}
          {cases && <CaseInputs draft={draft} cases={cases} onEdit={onEdit} />}
          <Button
            look={live ? 'outline' : 'primary'}
            icon={live ? Square : Play}
            className={LARGE_BUTTON}
            onClick={() => runOrStop(draft)}
          >
            {live ? 'Stop' : 'Run'}
          </Button>
          {shown && isStale(shown.draft, draft) && (
            <p className="text-muted text-sm">The answer shown is to an earlier input.</p>
          )}
        </Input>
        {live ? (
          <Arriving live={live} />
        ) : run ? (
          <Judged key={run.id} run={run} isFresh={run.at >= since} />
        ) : (
          <Side title="Answer" isCard>
            <p className="py-10 text-center text-muted">Press Run to see the answer.</p>
          </Side>
        )}
      </DraftSources>
    </Spread>
  );
}

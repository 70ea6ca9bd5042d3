import { useQuery } from '@tanstack/react-query';
import { Shuffle } from 'lucide-react';
import { type ReactElement, useDeferredValue, useState } from 'react';
import { COSTS, MAX_UNROLLING_DEPTH } from '../../../core/adapt/changes.ts';
import type { AdaptedView } from '../../../core/draft/adapted-view.ts';
import { OUTPUT_ID } from '../../../core/draft/schemas.ts';
import type { Mark } from '../../../core/json/pointer.ts';
import { describePointer } from '../../../core/json/pointer.ts';
import { placeName, pluralize, withoutBackticks } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { reveal, useView } from '../../state/view.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Field, TextArea } from '../../ui/controls.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Callout, type Tone } from '../../ui/Tone.tsx';
import { FitBar } from '../fit/FitBar.tsx';
import { FitFieldList } from '../fit/FitFieldList.tsx';

const placeOf = (pointer: string): string => describePointer(pointer.replace(/\/properties(?=\/)/g, '')) || 'root';

function Changes({ view, schemaId }: { view: AdaptedView; schemaId: string }): ReactElement {
  if (view.count === 0)
    return <p className="border-b p-3 text-muted">This schema already fits, and is sent as you wrote it.</p>;
  return (
    <Scroller label="Changes" className="max-h-[45%] shrink-0 border-b">
      <ul className="divide-y">
        {view.changes.map(({ pointer, message, cost, enforcedBy, range }) => (
          <li key={pointer + message}>
            <button
              type="button"
              className="flex w-full items-start gap-3 px-3 py-1.5 text-left hover:bg-canvas"
              onClick={() => reveal({ schemaId, range })}
            >
              <span className="min-w-0 flex-1">
                <span className="code block truncate text-muted">{placeOf(pointer)}</span>
                <Prose>{message}</Prose>
              </span>
              {cost !== 'none' && (
                <span
                  title={COSTS[cost]}
                  className={`mt-0.5 shrink-0 rounded px-1.5 py-0.5 text-xs ${enforcedBy === 'api' ? 'bg-good-soft text-good' : 'bg-warn-soft text-warn'}`}
                >
                  {enforcedBy === 'api' ? 'API enforces' : 'Validated locally'}
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
      {view.count > view.changes.length && (
        <p className="px-3 py-2 text-muted">and {pluralize(view.count - view.changes.length, 'more change')}</p>
      )}
    </Scroller>
  );
}

function Marks({ tone, title, marks }: { tone: Tone; title: string; marks: Mark[] }): ReactElement {
  return (
    <Callout tone={tone}>
      <p className="font-medium">{title}</p>
      {marks.slice(0, 20).map(({ pointer, message }) => (
        <p key={pointer + message}>
          <Prose>{`At ${placeName(pointer)}: ${message}`}</Prose>
        </p>
      ))}
    </Callout>
  );
}

function Trial({
  schemaId,
  text,
  onChange,
}: {
  schemaId: string;
  text: string;
  onChange: (text: string) => void;
}): ReactElement {
  const draft = useDraft((state) => state.draft);
  const schemas = [draft.output, draft.tools, draft.depth, draft.model, draft.fit, draft.enforced];
  const { data, error } = useQuery({
    queryKey: ['trial', schemas, schemaId, text],
    queryFn: () => inWorker('tryAnswer', draft, schemaId, text),
    enabled: text.trim() !== '',
    gcTime: 0,
  });
  const failure = error?.message ?? (data && 'error' in data ? data.error : undefined);
  return (
    <Scroller label="Try an answer">
      <Field label="An answer in your schema’s format">
        {(id) => (
          <TextArea
            id={id}
            className="field code min-h-24!"
            spellCheck={false}
            placeholder="Paste JSON"
            value={text}
            onChange={onChange}
          />
        )}
      </Field>
      {failure && <Marks tone="error" title={withoutBackticks(failure)} marks={[]} />}
      {data && 'written' in data && (
        <>
          <Marks
            tone={data.violations.length > 0 ? 'error' : 'good'}
            title={data.violations.length > 0 ? 'It doesn’t match your schema' : 'Valid against your schema'}
            marks={data.violations}
          />
          {data.inexpressible.length > 0 && (
            <Marks tone="warning" title="The adapted schema can’t represent all of it" marks={data.inexpressible} />
          )}
          <p className="caption">How the model would have to write it</p>
          <CodeView label="As the model writes it" text={data.written} />
        </>
      )}
    </Scroller>
  );
}

/** Stands beside the editor, and follows the schema that is open there. */
export default function AdaptedPane(): ReactElement {
  const [chosenMode, setMode] = useState<'fields' | 'changes' | 'trial'>('fields');
  const [trial, setTrial] = useState('');
  const chosen = useView((view) => view.schemaId);
  const schemaId = useDraft(({ draft }) => (draft.tools.some(({ id }) => id === chosen) ? chosen : OUTPUT_ID));
  const depth = useDraft(({ draft }) => draft.depth);
  const view = useDeferredValue(useAnalysis(({ analysis }) => analysis?.adapted[schemaId]));
  const blocked = useAnalysis(({ analysis }) =>
    analysis?.prepared.blocked?.schemaId === schemaId ? analysis.prepared.blocked.reason : undefined,
  );
  if (!view) {
    return (
      <Empty icon={Shuffle} title="This schema is not adapted">
        <p>
          <Prose>{blocked ?? 'Adapt works on the output schema, when it is on, and on strict tools.'}</Prose>
        </p>
      </Empty>
    );
  }
  const mode = chosenMode === 'fields' && !view.fields ? 'changes' : chosenMode;
  const tabs = [
    ...(view.fields ? [{ id: 'fields', label: 'What is enforced' } as const] : []),
    { id: 'changes', label: pluralize(view.count, 'change') },
    { id: 'trial', label: 'Try an answer' },
  ] as const;
  return (
    <>
      <FitBar />
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-b px-3 py-2">
        <Tabs look="pills" label="Views of the adapted schema" tabs={[...tabs]} current={mode} onSelect={setMode} />
        <label className="caption flex items-center gap-1.5" title="How many levels of a recursive schema are expanded">
          Recursion depth
          <select
            className="field h-7 w-auto! px-1 text-ink"
            value={depth}
            onChange={({ target }) => editDraft({ depth: Number(target.value) })}
          >
            {Array.from({ length: MAX_UNROLLING_DEPTH }, (_, index) => index + 1).map((levels) => (
              <option key={levels}>{levels}</option>
            ))}
          </select>
        </label>
      </div>
      {mode === 'fields' && view.fields ? (
        <FitFieldList key={schemaId} schemaId={schemaId} fields={view.fields} />
      ) : mode === 'trial' ? (
        <Trial schemaId={schemaId} text={trial} onChange={setTrial} />
      ) : (
        <>
          <Changes view={view} schemaId={schemaId} />
          <div className="flex shrink-0 items-center justify-between px-3 pt-1">
            <p className="caption">Schema sent to the API</p>
            <CopyButton text={view.sent} label="Copy the adapted schema" />
          </div>
          <Scroller label="Adapted schema" className="flex-1 px-3 pb-3">
            <CodeView text={view.sent} />
          </Scroller>
        </>
      )}
    </>
  );
}

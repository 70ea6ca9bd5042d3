import { ChevronRight, FileWarning, PenLine } from 'lucide-react';
import { Component, type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { ServerConfig } from '../../core/api/protocol.ts';
import { schemasOfDraft } from '../../core/draft/schemas.ts';
import { flagOmittedInput } from '../../core/snapshot/omitted-input.ts';
import type { Snapshot, SnapshotReading } from '../../core/snapshot/snapshot.ts';
import { pluralize } from '../../core/wording.ts';
import { BatchSlide } from '../features/present/BatchSlide.tsx';
import { Input } from '../features/present/Input.tsx';
import { Recorded } from '../features/present/Recorded.tsx';
import { Side, Stage } from '../features/present/Stage.tsx';
import { editorAddress } from '../features/share/address.ts';
import { Sources } from '../features/sources/Sources.tsx';
import { Button } from '../ui/Button.tsx';
import { CodeView } from '../ui/CodeView.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Prose } from '../ui/Prose.tsx';
import { type Offline, sourcesIn } from './snapshot-sources.ts';

function Detail({ title, text }: { title: string; text: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex items-center gap-1.5 px-3 py-2 font-medium">
        <ChevronRight className="group-open:rotate-90" />
        {title}
      </summary>
      {isOpen && <CodeView text={text} className="px-4 pb-3" />}
    </details>
  );
}

function Slides({ snapshot, offline }: { snapshot: Snapshot; offline?: Offline }): ReactElement {
  const { draft: latest, runs, batch, omitted } = useMemo(() => flagOmittedInput(snapshot), [snapshot]);
  const { tracer, search } = useMemo(() => sourcesIn(snapshot, offline), [snapshot, offline]);
  const isOffline = offline !== undefined;
  const pagesLeftOut = Object.values(offline?.documents ?? {}).reduce((sum, pdf) => sum + pdf.pagesLeftOut, 0);
  const [index, setIndex] = useState(0);
  const [canEdit, setCanEdit] = useState(false);
  useEffect(() => {
    if (!isOffline)
      fetch('/api/config')
        .then((response) => response.json())
        .then(
          ({ canRun }: ServerConfig) => setCanEdit(canRun),
          () => {},
        );
  }, [isOffline]);
  const run = runs[index];
  const draft = run?.draft ?? latest;
  const details = [
    ...schemasOfDraft(draft).map(({ label, text, options }) => [
      options.use === 'tool' ? `Schema of ${label}` : label,
      text,
    ]),
    ['Request', run?.request],
    ['Raw reply', run?.reply.body],
  ];
  const below = (
    <footer className="space-y-3 print:hidden">
      <div className="divide-y rounded-xl border bg-surface">
        {details.map(([title = '', text]) => text && <Detail key={title} title={title} text={text} />)}
      </div>
      <p className="text-muted">
        A Formwork snapshot. Nothing is sent to a model from this page.
        {omitted.length > 0 && ` Left out by the sender: ${omitted.join(', ')}.`}
        {pagesLeftOut > 0 && ` This file has no image of ${pluralize(pagesLeftOut, 'more page')} of its PDFs.`}
        {isOffline && ' To edit it, drop this file into Formwork.'}
      </p>
    </footer>
  );
  const actions = canEdit && (
    <Button look="outline" icon={PenLine} onClick={() => location.assign(editorAddress())}>
      Open in the editor
    </Button>
  );
  return (
    <Stage
      title={run?.name || draft.title}
      model={draft.model}
      slides={{ index, count: runs.length + (batch ? 1 : 0), onGo: setIndex }}
      actions={actions}
      below={below}
    >
      {batch && !run ? (
        <BatchSlide batch={batch} tracer={tracer} search={search} />
      ) : (
        <Sources
          key={index}
          tracer={tracer}
          draft={draft}
          diagnosis={run?.diagnosis}
          isSimulated={run?.reply.simulated}
          startsOpen
        >
          <Input draft={draft} />
          {run ? (
            <Recorded run={run} />
          ) : (
            <Side title="Answer" isCard>
              <p className="py-10 text-center text-muted">This snapshot holds no run.</p>
            </Side>
          )}
        </Sources>
      )}
    </Stage>
  );
}

export function Viewer({ reading, offline }: { reading: SnapshotReading; offline?: Offline }): ReactElement {
  if ('snapshot' in reading) return <Slides snapshot={reading.snapshot} offline={offline} />;
  return (
    <main role="alert" className="flex h-dvh">
      <Empty icon={FileWarning} title="This snapshot cannot be opened">
        <p>
          <Prose>{reading.error}</Prose>
        </p>
      </Empty>
    </main>
  );
}

/** A snapshot that cannot be drawn gets a message rather than a blank page. */
export class SnapshotBoundary extends Component<{ children: ReactNode }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(): { error: string } {
    return { error: 'A part of it is damaged. Ask for it again.' };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Viewer reading={{ error }} /> : this.props.children;
  }
}

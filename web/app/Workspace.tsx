import { Fragment, type ReactElement, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { EXAMPLES } from '../../core/examples/gallery.ts';
import { PromptPane } from '../features/prompt/PromptPane.tsx';
import { RunBar } from '../features/prompt/RunBar.tsx';
import { ResultPane } from '../features/result/ResultPane.tsx';
import { SchemaPane } from '../features/schema/SchemaPane.tsx';
import { INPUT_SLOT } from '../features/sources/slot.ts';
import { browserStorage } from '../platform/storage/preferences.ts';
import { useDraft } from '../state/draft.ts';
import { type Pane, showPane, useView } from '../state/view.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { Tabs } from '../ui/Tabs.tsx';

const FullExample = onDemand(() => import('../features/examples/FullExample.tsx'));

const PANES: { id: Pane; label: string; size: string; content: ReactElement }[] = [
  { id: 'schema', label: 'Schema', size: '38%', content: <SchemaPane /> },
  { id: 'prompt', label: 'Prompt', size: '27%', content: <PromptPane /> },
  { id: 'result', label: 'Result', size: '35%', content: <ResultPane /> },
];

const wide = matchMedia('(min-width: 900px)');

function onWidthChange(listener: () => void): () => void {
  wide.addEventListener('change', listener);
  return () => wide.removeEventListener('change', listener);
}

function PaneBoundary({ children }: { children: ReactElement }): ReactElement {
  return <Boundary resetOn={useDraft(({ id }) => id)}>{children}</Boundary>;
}

/** A result's input takes the prompt's place while it is open, which leaves the schema in sight. */
function PromptOrInput({ children }: { children: ReactElement }): ReactElement {
  return (
    <>
      <div id={INPUT_SLOT} className="peer flex min-h-0 flex-1 flex-col empty:hidden" />
      <div className="hidden min-h-0 flex-1 flex-col peer-empty:flex">
        <PaneBoundary>{children}</PaneBoundary>
      </div>
      <RunBar />
    </>
  );
}

function Columns(): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: 'formwork.panes', storage: browserStorage });
  return (
    <Group defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {PANES.map(({ id, label, size, content }, index) => (
        <Fragment key={id}>
          {index > 0 && (
            <Separator
              aria-label={`Resize the ${label.toLowerCase()} pane`}
              className="w-px bg-line outline-offset-0 hover:bg-accent"
            />
          )}
          <Panel id={id} defaultSize={size} minSize={260}>
            <section aria-label={label} className="flex h-full flex-col overflow-hidden">
              {id === 'prompt' ? <PromptOrInput>{content}</PromptOrInput> : <PaneBoundary>{content}</PaneBoundary>}
            </section>
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

/** The hidden panes stay mounted, which keeps the editor's undo history and half-typed tool results. */
function Stack(): ReactElement {
  const pane = useView((view) => view.pane);
  const isFirstLook = useDraft(({ untouched, draft }) => untouched && draft.title === EXAMPLES[0]?.title);
  return (
    <>
      <div className="pane-bar bg-canvas">
        <Tabs label="Panes" tabs={PANES} current={pane} onSelect={showPane} className="w-full *:flex-1" />
      </div>
      {PANES.map(({ id, label, content }) => (
        <section key={id} aria-label={label} hidden={id !== pane} className="flex min-h-0 flex-1 flex-col">
          <PaneBoundary>{content}</PaneBoundary>
        </section>
      ))}
      {isFirstLook && pane === 'schema' && (
        <div className="border-t bg-canvas p-2">
          <FullExample />
        </div>
      )}
      <RunBar />
    </>
  );
}

export function Workspace(): ReactElement {
  const isWide = useSyncExternalStore(onWidthChange, () => wide.matches);
  return <main className="flex min-h-0 flex-1 flex-col bg-surface">{isWide ? <Columns /> : <Stack />}</main>;
}

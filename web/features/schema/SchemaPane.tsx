import { Braces, Lock, Plus, Trash2, Wrench } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { Tool } from '../../../core/draft/draft.ts';
import { OUTPUT_ID } from '../../../core/draft/schemas.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { useReadOnlySource } from '../../state/folder.ts';
import { addTool, editTool, removeTool } from '../../state/tools.ts';
import { selectSchema, selectSchemaView, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { TextArea, Toggle } from '../../ui/controls.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { NameInput } from '../../ui/NameInput.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { SchemaEditor } from '../editor/SchemaEditor.tsx';
import { AdaptNote, AdaptSwitch } from './AdaptSwitch.tsx';
import { Meters } from './Meters.tsx';
import { Problems } from './Problems.tsx';

const FieldsView = onDemand(() => import('../fields/FieldsView.tsx'));
const ToolList = onDemand(() => import('./ToolList.tsx'));
const VIEWS = [
  { id: 'json', label: 'JSON' },
  { id: 'fields', label: 'Fields' },
] as const;

/** Made once, so that a key in the editor does not draw them again before the findings change. */
const FINDINGS = (
  <>
    <Problems />
    <Meters />
  </>
);

const TOOLS_TAB = 'tools';

function TabLabel({ isOutput, badge }: { isOutput?: boolean; badge?: string | number }): ReactElement {
  const hasError = useAnalysis(({ analysis }) =>
    analysis?.findings.some(
      ({ schemaId, severity }) => schemaId && (schemaId === OUTPUT_ID) === Boolean(isOutput) && severity === 'error',
    ),
  );
  const Icon = isOutput ? Braces : Wrench;
  return (
    <>
      {hasError ? <ToneIcon tone="error" /> : <Icon />}
      {isOutput ? 'Output schema' : 'Tools'}{' '}
      {badge && <span className="rounded bg-hover px-1 font-normal text-xs tabular-nums">{badge}</span>}
    </>
  );
}

function ToolFields({ tool, index }: { tool: Tool; index: number }): ReactElement {
  return (
    <div className="shrink-0 space-y-1.5 border-b p-2">
      <div className="flex items-center gap-1">
        <NameInput
          aria-label="Tool name"
          name={`/tools/${index}`}
          placeholder="Name"
          spellCheck={false}
          className="field font-mono"
          value={tool.name}
          onChange={(name) => editTool(tool, { name })}
        />
        <Button icon={Trash2} label="Remove tool" onClick={() => removeTool(tool)} />
      </div>
      <TextArea
        aria-label="Tool description"
        placeholder="What the tool does, and when to use it"
        className="field max-h-[9dvh]!"
        value={tool.description}
        onChange={(description) => editTool(tool, { description })}
      />
      <TextArea
        aria-label="Canned result"
        placeholder="Canned result to return in cases (optional)"
        title="Returned to the model when a case calls this tool. It can contain {{placeholders}}. Without it, the case ends at the call."
        spellCheck={false}
        className="field max-h-[9dvh]! not-placeholder-shown:font-mono"
        value={tool.result ?? ''}
        onChange={(result) => editTool(tool, { result: result || undefined })}
      />
      {tool.extra && (
        <p className="code truncate text-muted" title={tool.extra}>
          Also sent: {tool.extra}
        </p>
      )}
    </div>
  );
}

export function SchemaPane(): ReactElement {
  const output = useDraft(({ draft }) => draft.output);
  const tools = useDraft(({ draft }) => draft.tools);
  const chosen = useView((view) => view.schemaId);
  const tool = tools.find(({ id }) => id === chosen);
  const view = useView(({ schemaView }) => schemaView);
  const open = { schemaId: tool?.id ?? OUTPUT_ID, text: tool?.schema ?? output.schema };
  const source = useReadOnlySource(open.schemaId);
  const setOutput = (enabled: boolean): void => editDraft({ output: { ...output, enabled } });
  const lastTool = useRef<string>(undefined);
  useEffect(() => {
    if (tool) lastTool.current = tool.id;
  }, [tool]);
  const tabs = [
    { id: OUTPUT_ID, label: <TabLabel isOutput badge={output.enabled ? undefined : 'off'} /> },
    ...(tools.length > 0 ? [{ id: TOOLS_TAB, label: <TabLabel badge={tools.length} /> }] : []),
  ];
  function selectTab(tab: string): void {
    const opened = tab === TOOLS_TAB ? (tools.find(({ id }) => id === lastTool.current) ?? tools[0]) : undefined;
    selectSchema(opened?.id ?? OUTPUT_ID);
  }
  return (
    <>
      <div className="pane-bar justify-between">
        <Tabs label="Schemas" tabs={tabs} current={tool ? TOOLS_TAB : OUTPUT_ID} onSelect={selectTab} />
        <Button icon={Plus} aria-label="Add a tool" onClick={addTool}>
          Tool
        </Button>
      </div>
      {tool && <ToolList tools={tools} current={tool} />}
      {tool && <ToolFields tool={tool} index={tools.indexOf(tool)} />}
      <div className="pane-bar h-auto! min-h-9 flex-wrap">
        <Tabs look="pills" label="Views of the schema" tabs={VIEWS} current={view} onSelect={selectSchemaView} />
        <span className="flex-1" />
        {!tool && (
          <Toggle checked={output.enabled} onChange={setOutput}>
            JSON output
          </Toggle>
        )}
        <AdaptSwitch />
      </div>
      {(tool || output.enabled) && <AdaptNote />}
      {source && (
        <p className="flex shrink-0 items-center gap-1.5 border-b bg-canvas px-3 py-1 text-muted text-xs">
          <Lock />
          <span className="min-w-0 [overflow-wrap:anywhere]">
            Read-only. Loaded from <span className="font-mono text-ink">{source}</span>
          </span>
        </p>
      )}
      {tool || output.enabled ? (
        <div className="relative flex min-h-[min(9rem,20dvh)] flex-1 flex-col">
          {/* The editor stays behind the fields, since it keeps the undo history of both. */}
          <div
            inert={view === 'fields'}
            className={`flex min-h-0 flex-1 flex-col ${view === 'fields' ? 'invisible' : ''}`}
          >
            <SchemaEditor {...open} label={tool ? 'Input schema' : 'Output schema'} />
          </div>
          {view === 'fields' && (
            <div className="absolute inset-0 z-20 flex flex-col bg-surface">
              <FieldsView key={open.schemaId} {...open} />
            </div>
          )}
        </div>
      ) : (
        <Empty icon={Braces} title="JSON output is off">
          <p>The model answers in plain text, or calls a tool. Your schema is kept.</p>
          <Button look="outline" className="text-ink" onClick={() => setOutput(true)}>
            Turn it on
          </Button>
        </Empty>
      )}
      {FINDINGS}
    </>
  );
}

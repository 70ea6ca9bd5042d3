import { Import, Sparkles } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Ambiguous, Failed, Reply } from '../../../core/import/found.ts';
import { pluralize } from '../../../core/wording.ts';
import { type ImportTab, resetImport, type Source, selectImportTab, setSource, useImport } from '../../state/import.ts';
import { closeDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { messageOf, notifyError } from '../../ui/notices.ts';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Describe } from './Describe.tsx';
import { ImportResult } from './ImportResult.tsx';
import { Paste } from './Paste.tsx';
import { applyPlan, isPartlyRead, type Plan, planOf } from './plan.ts';
import { read } from './source.ts';

const TABS = [
  { id: 'paste', label: 'Paste or upload' },
  { id: 'describe', label: 'Describe it in words' },
] as const;

const TYPING_PAUSE_MS = 120;

type ReadResult = Plan | Ambiguous | Reply | Failed;

/** While a source is being read, the result of the one before stays visible. */
function useReadResult(source: Source): { result?: ReadResult; isReading: boolean } {
  const [last, setLast] = useState<{ source: Source; result?: ReadResult }>();
  const isBlank = !source.problem && source.text.trim() === '';
  useEffect(() => {
    if (isBlank) return setLast(undefined);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const imported = await read(source);
      if (!isCurrent) return;
      const failure = (error: unknown): Failed => ({ kind: 'error', message: messageOf(error) });
      const result = 'form' in imported ? await planOf(imported).catch(failure) : imported;
      if (isCurrent) setLast({ source, result });
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [source, isBlank]);
  return { result: last?.result, isReading: !isBlank && last?.source !== source };
}

function Waiting({ tab }: { tab: ImportTab }): ReactElement {
  return tab === 'describe' ? (
    <Empty icon={Sparkles} title="Claude writes the schema">
      <p>It is checked and shown here before anything is replaced.</p>
    </Empty>
  ) : (
    <Empty icon={Import} title="Import what you already have">
      <p>
        A schema in JSON, YAML, Python, OpenAPI, Zod or Pydantic. Sample values. Tools, a request, a curl command or a
        snapshot.
      </p>
      <p>An error or a reply from a log is explained.</p>
      <p>You see it here before anything is replaced.</p>
    </Empty>
  );
}

export default function ImportDialog(): ReactElement {
  const { tab, ...sources } = useImport();
  const [adaptChoice, setAdaptChoice] = useState<boolean>();
  const { result, isReading } = useReadResult(sources[tab]);

  const plan = result && 'found' in result ? result : undefined;
  const removed = plan ? plan.errors - plan.adaptedErrors : 0;
  // A request is often brought to see why it fails, so it stays as it is unless the user says otherwise.
  const wantsAdapt = adaptChoice ?? plan?.found.kind !== 'request';
  function apply(): void {
    if (!plan || isReading) return;
    closeDialog();
    applyPlan(plan, removed > 0 && wantsAdapt).then(resetImport, notifyError);
  }
  const footer = (
    <>
      <div className="mr-auto max-sm:w-full">
        {plan && removed > 0 ? (
          <Toggle
            checked={wantsAdapt}
            onChange={setAdaptChoice}
            title="Your schema is unchanged, and an API-compatible version is sent"
          >
            Turn Adapt on, which removes {removed < plan.errors && `${removed} of `}
            {pluralize(plan.errors, 'error')}
          </Toggle>
        ) : (
          plan && (
            <p className="text-muted">
              {plan.errors > 0
                ? `${pluralize(plan.errors, 'schema error')} to look at afterwards`
                : isPartlyRead(plan.found)
                  ? 'Not all of it could be checked'
                  : 'No schema errors'}
            </p>
          )
        )}
      </div>
      <Button look="outline" onClick={closeDialog}>
        Cancel
      </Button>
      <Button look="primary" disabled={!plan || isReading} onClick={apply}>
        {plan?.action ?? 'Import'}
      </Button>
    </>
  );
  return (
    <Dialog title="Import" wide onClose={closeDialog} footer={footer}>
      <div className="grid gap-4 md:h-[min(560px,86vh-136px)] md:grid-cols-2">
        <div className="flex min-h-0 min-w-0 flex-col gap-2">
          <Tabs
            label="Import method"
            look="pills"
            className="self-start"
            tabs={TABS}
            current={tab}
            onSelect={selectImportTab}
          />
          <div hidden={tab !== 'paste'} className="flex min-h-0 flex-1 flex-col gap-2">
            <Paste source={sources.paste} onChange={(source) => setSource('paste', source)} />
          </div>
          <div hidden={tab !== 'describe'} className="flex min-h-0 flex-1 flex-col gap-2">
            <Describe onDrafted={(source) => setSource('describe', source)} />
          </div>
        </div>
        <Scroller
          label="Preview"
          className={`min-w-0 ${result ? 'space-y-2' : 'flex'} ${isReading ? 'animate-pulse' : ''}`}
        >
          {result && (
            <ImportResult result={result} source={sources[tab]} onChange={(source) => setSource(tab, source)} />
          )}
          {!result && (isReading ? <Empty icon={Import} title="Reading…" /> : <Waiting tab={tab} />)}
        </Scroller>
      </div>
    </Dialog>
  );
}

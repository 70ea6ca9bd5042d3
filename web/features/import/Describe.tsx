import { Sparkles } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { schemaText } from '../../../core/draft/schemas.ts';
import { describingDraft } from '../../../core/import/describe.ts';
import { currentDraft } from '../../state/draft.ts';
import type { Source } from '../../state/import.ts';
import { setDescription, useImport } from '../../state/import.ts';
import { perform, prepare } from '../../state/send.ts';
import { useTarget, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { messageOf } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';
import { isRepeatPress } from '../../ui/presses.ts';
import { Callout } from '../../ui/Tone.tsx';

async function drafted(words: string, changes: boolean, signal: AbortSignal): Promise<Source> {
  const now = currentDraft();
  const current = changes ? schemaText(now, useView.getState().schemaId) : undefined;
  const ready = await prepare(describingDraft(now, words, current));
  const { kind, title, detail, remedy, text = '' } = (await perform(ready, { signal })).diagnosis;
  return kind === 'ok' ? { text, as: 'schema' } : { text, problem: [`${title}.`, detail, remedy].join(' ') };
}

export function Describe({ onDrafted }: { onDrafted: (source: Source) => void }): ReactElement {
  const target = useTarget();
  const words = useImport((state) => state.description);
  const [changes, setChanges] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const canDraft = target !== undefined && target !== 'simulator' && words.trim() !== '';

  async function draft(): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    const source = await drafted(words, changes, signal).catch((error) => ({ text: '', problem: messageOf(error) }));
    setBusy(false);
    if (!signal.aborted) onDrafted(source);
  }

  return (
    <>
      {target === 'simulator' && (
        <Callout tone="hint">
          <p>
            <Prose>
              This needs a real model, and the simulator reads no prompt. Choose another target in the header, or start
              Formwork with `--project ID`.
            </Prose>
          </p>
        </Callout>
      )}
      <textarea
        dir="auto"
        aria-label="Description"
        placeholder="An invoice: its number, the date, the seller, and lines with a description, a quantity and a price."
        className="field min-h-28 flex-1 resize-none"
        value={words}
        onChange={(event) => setDescription(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && canDraft && !isBusy && draft()
        }
      />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Toggle checked={changes} onChange={setChanges}>
          Start from the open schema
        </Toggle>
        <Button
          look="outline"
          icon={Sparkles}
          disabled={!canDraft && !isBusy}
          onClick={() => isRepeatPress() || (isBusy ? running.current?.abort() : draft())}
        >
          {isBusy ? 'Generating… Stop' : 'Generate the schema'}
        </Button>
      </div>
      {target !== 'simulator' && <p className="text-muted text-xs">One billed call to {currentDraft().model}.</p>}
    </>
  );
}

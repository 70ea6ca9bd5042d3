import { Wrench } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import type { Draft, Variant } from '../../../core/draft/draft.ts';
import { OUTPUT_ID, schemasOfDraft } from '../../../core/draft/schemas.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { DiffView } from '../../ui/DiffView.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { VariantSchema } from './VariantSchema.tsx';

/** A text that a variant can have its own of. `change` with undefined goes back to the draft's. */
type Part = {
  id: string;
  label: string;
  toolName?: string;
  schemaId?: string;
  base: string;
  own?: string;
  change(text: string | undefined): Partial<Variant>;
};

function partsOf(draft: Draft, variant: Variant): Part[] {
  const part = (id: 'schema' | 'system' | 'prompt', label: string, base = ''): Part => ({
    id,
    label,
    base,
    own: variant[id],
    change: (text) => ({ [id]: text }),
  });
  const schemas = schemasOfDraft(draft)
    .slice(0, 1)
    .map(({ id, label, text }) => ({
      ...part('schema', id === OUTPUT_ID ? 'Schema' : `Schema of ${label}`, text),
      schemaId: id,
    }));
  const descriptions = Object.entries(variant.toolDescriptions ?? {});
  const tools = draft.tools.map(
    ({ id, name, description }): Part => ({
      id: `tool/${id}`,
      label: `Description of ${name}`,
      toolName: name,
      base: description,
      own: new Map(descriptions).get(name),
      change(text) {
        const all = descriptions.filter(([other]) => other !== name);
        if (text !== undefined) all.push([name, text]);
        return { toolDescriptions: all.length > 0 ? Object.fromEntries(all) : undefined };
      },
    }),
  );
  return [
    ...schemas,
    part('system', 'System', draft.system),
    part('prompt', 'First message', draft.messages.find(({ role }) => role === 'user')?.text),
    ...tools,
  ];
}

function TabLabel({ part: { label, toolName, own } }: { part: Part }): ReactElement {
  return (
    <>
      {toolName !== undefined && <Wrench />}
      {toolName ?? label}
      {own !== undefined && <span className="rounded bg-hover px-1 font-normal text-xs">changed</span>}
    </>
  );
}

type Props = {
  draft: Draft;
  variant: Variant;
  number: number;
  onChange: (change: Partial<Variant>) => void;
  onClose: () => void;
};

export default function VariantDialog({ draft, variant, number, onChange, onClose }: Props): ReactElement {
  const parts = partsOf(draft, variant);
  const [chosen, choose] = useState(parts.find(({ own }) => own !== undefined)?.id);
  const { id, label, schemaId, base, own, change } = parts.find((part) => part.id === chosen) ?? (parts[0] as Part);
  const applied = useMemo(() => variantDrafts(draft)[number] ?? draft, [draft, number]);
  const edit = (text: string): void => onChange(change(text === base ? undefined : text));
  const footer = (
    <>
      <Button look="outline" disabled={own === undefined} onClick={() => edit(base)}>
        Use A’s text
      </Button>
      <Button look="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={`Edit variant ${variantLetter(number)}`} wide onClose={onClose} footer={footer}>
      <div className="-m-4 flex h-[calc(86vh-7rem)] flex-col">
        <div className="pane-bar">
          <Tabs
            label="Texts of the variant"
            tabs={parts.map((part) => ({ id: part.id, label: <TabLabel part={part} /> }))}
            current={id}
            onSelect={choose}
          />
        </div>
        <div className="grid min-h-0 flex-1 max-md:grid-rows-[2fr_1fr] md:grid-cols-[3fr_2fr]">
          <div className="flex min-h-0 min-w-0 flex-col">
            {schemaId ? (
              <VariantSchema draft={applied} schemaId={schemaId} label={label} onChange={edit} />
            ) : (
              <textarea
                key={id}
                aria-label={label}
                placeholder={label}
                dir="auto"
                className="-outline-offset-2 flex-1 resize-none p-3"
                value={own ?? base}
                onChange={({ target }) => edit(target.value)}
              />
            )}
          </div>
          <Scroller label="Difference from A" className="min-w-0 bg-canvas p-3 max-md:border-t md:border-l">
            {(own ?? base) === base && <p className="text-muted">The same as A. What you change shows here.</p>}
            <DiffView title="Difference from A" before={base} after={own ?? base} />
          </Scroller>
        </div>
      </div>
    </Dialog>
  );
}

import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { EFFORTS, findModel } from '../../../core/api/models.ts';
import { variantLetter, variantName } from '../../../core/cases/batch.ts';
import { type Draft, newId, type Variant } from '../../../core/draft/draft.ts';
import { LIMITS } from '../../../core/limits.ts';
import { useModelIds } from '../../platform/config.ts';
import { useBatch } from '../../state/batch.ts';
import { editDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/controls.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Letter } from './Letter.tsx';

const VariantDialog = onDemand(() => import('../variants/VariantDialog.tsx'));
const SAME = 'same';

function VariantCard({ draft, variant, number }: { draft: Draft; variant: Variant; number: number }): ReactElement {
  const { variants = [] } = draft;
  const letter = variantLetter(number);
  const [isEditing, setEditing] = useState(false);
  const edit = (change: Partial<Variant>): void =>
    editDraft((now) => ({
      ...now,
      variants: now.variants?.map((other) => (other.id === variant.id ? { ...other, ...change } : other)),
    }));
  const models = useModelIds().map((id) => [id, findModel(id)?.name ?? id] as const);
  const efforts = findModel(variant.model ?? draft.model)?.efforts ?? EFFORTS;
  return (
    <fieldset aria-label={`Variant ${letter}`} className="min-w-0 space-y-2 rounded-lg border bg-surface p-2">
      <div className="flex items-center gap-2">
        <Letter variant={number} />
        <span className="min-w-0 flex-1 font-medium">{variantName(draft, number)}</span>
        <Button
          icon={Trash2}
          label={`Remove variant ${letter}`}
          className="-my-1"
          onClick={() =>
            editWithUndo(`Removed variant ${letter}.`, (now) => ({
              ...now,
              variants: variants.filter((other) => other !== variant),
            }))
          }
        />
      </div>
      <div className="grid grid-cols-2 gap-2">
        <SelectField
          label="Model"
          value={variant.model ?? SAME}
          options={[[SAME, 'Same as A'], ...models]}
          onChange={(model) => edit({ model: model === SAME ? undefined : model })}
        />
        <SelectField
          label="Effort"
          value={variant.effort ?? SAME}
          options={[[SAME, 'Same as A'], ['', 'Default'], ...efforts.map((level) => [level, level] as const)]}
          onChange={(effort) => edit({ effort: effort === SAME ? undefined : effort })}
        />
      </div>
      <Button icon={Pencil} className="-mb-1 -ml-1" onClick={() => setEditing(true)}>
        {draft.tools.length > 0 ? 'Edit prompt, schema and tools' : 'Edit prompt and schema'}
      </Button>
      {isEditing && (
        <VariantDialog
          draft={draft}
          variant={variant}
          number={number}
          onChange={edit}
          onClose={() => setEditing(false)}
        />
      )}
    </fieldset>
  );
}

export function Variants(): ReactElement {
  const draft = useDraft((state) => state.draft);
  const isSample = useBatch(({ batch }) => batch?.sample);
  const { variants = [] } = draft;
  return (
    <div className="space-y-2">
      <h2 className="caption">{isSample ? 'Variants for a new batch' : 'Variants'}</h2>
      <div className="flex items-center gap-2 rounded-lg border bg-surface p-2">
        <Letter variant={0} />
        <span className="min-w-0 flex-1 font-medium">{variantName(draft, 0)}</span>
        <span className="text-muted text-xs">The draft</span>
      </div>
      {variants.map((variant, index) => (
        <VariantCard key={variant.id} draft={draft} variant={variant} number={index + 1} />
      ))}
      {variants.length + 1 < LIMITS.variants && (
        <Button icon={Plus} onClick={() => editDraft({ variants: [...variants, { id: newId() }] })}>
          Add a variant
        </Button>
      )}
    </div>
  );
}

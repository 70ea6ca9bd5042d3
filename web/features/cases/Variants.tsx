import { ChevronRight, Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { EFFORTS, findModel } from '../../../core/api/models.ts';
import { variantLetter, variantName } from '../../../core/cases/batch.ts';
import { type Draft, newId, type Variant } from '../../../core/draft/draft.ts';
import { schemasOfDraft } from '../../../core/draft/schemas.ts';
import { LIMITS } from '../../../core/limits.ts';
import { useModelIds } from '../../platform/config.ts';
import { editDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { Field, SelectField, TextArea } from '../../ui/controls.tsx';
import { Letter } from './Letter.tsx';

const SAME = 'same';

function VariantCard({ draft, variant, number }: { draft: Draft; variant: Variant; number: number }): ReactElement {
  const { variants = [] } = draft;
  const letter = variantLetter(number);
  const edit = (change: Partial<Variant>): void =>
    editDraft({ variants: variants.map((other) => (other === variant ? { ...other, ...change } : other)) });
  const models = useModelIds().map((id) => [id, findModel(id)?.name ?? id] as const);
  const efforts = findModel(variant.model ?? draft.model)?.efforts ?? EFFORTS;
  const texts = [
    ['system', 'System', draft.system],
    ['prompt', 'First message', draft.messages.find(({ role }) => role === 'user')?.text ?? ''],
    ['schema', 'Schema', schemasOfDraft(draft)[0]?.text ?? ''],
  ] as const;
  return (
    <fieldset aria-label={`Variant ${letter}`} className="min-w-0 space-y-2 rounded-lg border bg-surface p-2">
      <div className="flex items-center gap-2">
        <Letter variant={number} />
        <span className="flex-1 truncate font-medium">{variantName(draft, number)}</span>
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
          options={[[SAME, 'As A'], ...models]}
          onChange={(model) => edit({ model: model === SAME ? undefined : model })}
        />
        <SelectField
          label="Effort"
          value={variant.effort ?? SAME}
          options={[[SAME, 'As A'], ['', 'Default'], ...efforts.map((level) => [level, level] as const)]}
          onChange={(effort) => edit({ effort: effort === SAME ? undefined : effort })}
        />
      </div>
      <details className="group space-y-2">
        <summary className="caption m-0 flex items-center gap-1">
          <ChevronRight className="group-open:rotate-90" />
          Prompt and schema
        </summary>
        {texts.map(([part, label, base]) => (
          <Field key={part} className="pt-1" label={`${label}${variant[part] === undefined ? ' (as A)' : ''}`}>
            {(id) => (
              <TextArea
                id={id}
                spellCheck={part !== 'schema'}
                dir={part === 'schema' ? 'ltr' : 'auto'}
                className={`field max-h-56! ${part === 'schema' ? 'code' : ''}`}
                value={variant[part] ?? base}
                onChange={(text) => edit({ [part]: text === base ? undefined : text })}
              />
            )}
          </Field>
        ))}
      </details>
    </fieldset>
  );
}

export function Variants(): ReactElement {
  const draft = useDraft((state) => state.draft);
  const { variants = [] } = draft;
  return (
    <div className="space-y-2">
      <h2 className="caption">Variants</h2>
      <div className="flex items-center gap-2 rounded-lg border bg-surface p-2">
        <Letter variant={0} />
        <span className="flex-1 truncate font-medium">{variantName(draft, 0)}</span>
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

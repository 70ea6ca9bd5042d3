import { ChevronDown, Globe } from 'lucide-react';
import type { ReactElement } from 'react';
import { isLocation, isModelId } from '../../core/api/endpoint.ts';
import { CATALOG_DATE, findModel, LOCATIONS, MODELS } from '../../core/api/models.ts';
import { useModelIds } from '../platform/config.ts';
import { editDraft, useDraft } from '../state/draft.ts';
import { useTarget } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Chooser } from '../ui/Chooser.tsx';
import { Popover } from '../ui/Popover.tsx';

const price = (amount: number): string => `$${Number.isInteger(amount) ? amount : amount.toFixed(2)}`;

const MODEL_CHOICES = MODELS.map(({ id, name, price: [input, output], shutdown, needsDataSharing }) => ({
  id,
  label: name,
  detail: [id, shutdown && `retires ${shutdown}`, needsDataSharing && 'needs data sharing'].filter(Boolean).join(' · '),
  aside: `${price(input)} / ${price(output)}`,
}));

export function ModelMenu(): ReactElement {
  const model = useDraft(({ draft }) => draft.model);
  const name = findModel(model)?.name ?? model;
  const choices = useModelIds().map((id) => MODEL_CHOICES.find((choice) => choice.id === id) ?? { id, label: id });
  const trigger = (
    <Button
      look="outline"
      name="model"
      aria-label={`Model: ${name}`}
      className={name === model ? 'max-w-48 shrink!' : ''}
    >
      <span className="truncate">{name}</span>
      <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <Popover label="Model" trigger={trigger} className="w-96">
      {(close) => (
        <>
          <Chooser
            label="Find a model, or type any id"
            choices={choices}
            current={model}
            accepts={isModelId}
            onChoose={(id) => {
              editDraft({ model: id });
              close();
            }}
          />
          <p className="border-t px-3 py-2 text-muted text-xs">
            List prices per million input / output tokens, as of{' '}
            <span className="whitespace-nowrap">{CATALOG_DATE}</span>.
          </p>
        </>
      )}
    </Popover>
  );
}

export function LocationMenu(): ReactElement | null {
  const location = useDraft(({ draft }) => draft.location);
  const model = useDraft(({ draft }) => findModel(draft.model));
  if (useTarget() === 'claude') return null;
  const choices = LOCATIONS.map((id) => ({
    id,
    label: id,
    aside: model && !model.locations.includes(id) ? `no ${model.name}` : id === 'global' ? undefined : 'costs 10% more',
  }));
  const trigger = (
    <Button look="outline" aria-label={`Location: ${location}`} className={location.length > 6 ? 'shrink!' : ''}>
      <Globe className="text-muted max-sm:hidden" />
      <span className="truncate">{location}</span>
    </Button>
  );
  return (
    <Popover label="Location" trigger={trigger} className="w-72">
      {(close) => (
        <Chooser
          label="Find a location, or type a region"
          choices={choices}
          current={location}
          accepts={isLocation}
          onChoose={(id) => {
            editDraft({ location: id });
            close();
          }}
        />
      )}
    </Popover>
  );
}

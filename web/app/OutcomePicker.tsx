import type { ReactElement } from 'react';
import type { Scenario } from '../../core/api/scenarios.ts';
import { useDraft } from '../state/draft.ts';
import { chooseScenario, useView } from '../state/view.ts';
import { Field } from '../ui/controls.tsx';
import { outcomesFor } from './scenarios.ts';

export function OutcomePicker(): ReactElement {
  const simulate = useView((view) => view.simulate);
  const draft = useDraft((state) => state.draft);
  return (
    <Field label="Outcome of the next run" className="border-t p-3">
      {(field) => (
        <select
          id={field}
          className="field h-7 px-1"
          value={simulate ?? ''}
          onChange={({ target }) => chooseScenario((target.value as Scenario) || undefined)}
        >
          <option value="">Default</option>
          {outcomesFor(draft).map(({ id, label, needs }) => (
            <option key={id} value={id} disabled={needs !== undefined}>
              {needs ? `${label} (needs ${needs})` : label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

import { Plus } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { choicesIn } from '../../../core/checks/choices.ts';
import {
  checkFrom,
  choose,
  isAvailable,
  optionsFor,
  suggestedChecks,
  TEMPLATES,
} from '../../../core/checks/templates.ts';
import type { Check } from '../../../core/draft/draft.ts';
import type { Described } from '../../../core/schema/described.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/controls.tsx';

const OWN = 'Custom expression';

type Props = { schema: Described; checks: Check[]; onAdd: (check: Check) => void };

export function ReadyMade({ schema, checks, onAdd }: Props): ReactElement {
  const choices = useMemo(() => choicesIn(schema), [schema]);
  const templates = useMemo(() => TEMPLATES.filter((template) => isAvailable(template, choices)), [choices]);
  const [title, setTitle] = useState(templates[0]?.title ?? OWN);
  const [picked, setPicked] = useState<(string | undefined)[]>([]);
  const isNew = (check: Check): boolean => !checks.some(({ expression }) => expression === check.expression);
  const suggested = useMemo(() => suggestedChecks(choices), [choices]).filter(isNew);
  const template = templates.find((other) => other.title === title);
  const chosen = template ? choose(template, choices, picked) : [];
  const check = template ? checkFrom(template, chosen) : { name: 'My check', expression: '' };
  return (
    <section aria-label="New check" className="space-y-3 rounded-lg bg-canvas p-3">
      {suggested.length > 0 && (
        <div className="space-y-1">
          <h3 className="caption">Suggested for this schema</h3>
          <div className="flex flex-wrap gap-1.5">
            {suggested.map((one) => (
              <Button key={one.name} look="outline" icon={Plus} className="max-w-full" onClick={() => onAdd(one)}>
                <span className="truncate">{one.name}</span>
              </Button>
            ))}
          </div>
        </div>
      )}
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-3">
        <SelectField
          label="Check type"
          value={template?.title ?? OWN}
          options={[...templates.map((one) => one.title), OWN].map((one) => [one, one] as const)}
          onChange={(next) => {
            setTitle(next);
            setPicked([]);
          }}
        />
        {template?.slots.map(({ label, isOptional }, index) => (
          <SelectField
            key={label}
            label={label}
            value={chosen[index]?.label ?? ''}
            options={[
              ...(isOptional || !chosen[index] ? [['', isOptional ? 'Nothing' : 'No field fits'] as const] : []),
              ...optionsFor(template, index, chosen, choices).map((choice) => [choice.label, choice.label] as const),
            ]}
            onChange={(field) => setPicked(Object.assign([...picked], { [index]: field }))}
          />
        ))}
      </div>
      <Button
        look={check && isNew(check) ? 'primary' : 'outline'}
        disabled={!check}
        onClick={() => check && isNew(check) && onAdd(check)}
      >
        {check && !isNew(check) ? 'Added' : 'Add this check'}
      </Button>
    </section>
  );
}

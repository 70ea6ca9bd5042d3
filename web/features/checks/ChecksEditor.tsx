import { Trash2 } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { answerSchema } from '../../../core/cases/headers.ts';
import type { Check } from '../../../core/draft/draft.ts';
import type { Described } from '../../../core/schema/described.ts';
import { editDraft, editWithUndo, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { TextArea } from '../../ui/controls.tsx';
import { NameInput } from '../../ui/NameInput.tsx';
import { CheckStatus } from './CheckStatus.tsx';
import { ReadyMade } from './ReadyMade.tsx';
import { useCheckResults } from './useCheckResults.ts';

type RowProps = { check: Check; number: number; json?: string; schema: Described };

function CheckRow({ check, number, json, schema }: RowProps): ReactElement {
  const alone = useMemo(() => [check], [check]);
  const [result] = useCheckResults(alone, json ?? '{}', schema) ?? [];
  // Without an answer, only the expression itself can be judged.
  const isShown = json !== undefined || result?.cause === 'syntax' || result?.cause === 'field';
  const edit = (change: Partial<Check>): void =>
    editDraft((draft) => ({ ...draft, checks: draft.checks?.with(number - 1, { ...check, ...change }) }));
  const remove = (): void =>
    editWithUndo(`Removed the check “${check.name}”`, (draft) => {
      const checks = draft.checks?.toSpliced(number - 1, 1);
      return { ...draft, checks: checks?.length ? checks : undefined };
    });
  return (
    <fieldset aria-label={`Check ${number}`} className="min-w-0 space-y-1.5 rounded-lg border p-2">
      <div className="flex gap-1">
        <NameInput
          aria-label="Name"
          className="field min-w-0 flex-1 font-medium"
          value={check.name}
          onChange={(name) => edit({ name })}
        />
        <Button icon={Trash2} label="Remove the check" onClick={remove} />
      </div>
      <TextArea
        aria-label="Expression"
        dir="ltr"
        autoFocus={check.expression === ''}
        spellCheck={false}
        placeholder="A JSONata expression, such as total > 0"
        className="field code"
        value={check.expression}
        onChange={(expression) => edit({ expression })}
      />
      <div role="status" className={json === undefined ? 'empty:hidden' : 'min-h-5'}>
        {result && isShown && <CheckStatus result={result} />}
      </div>
    </fieldset>
  );
}

/** Scores and draft files know a check by its name. */
function withFreeName(check: Check, checks: Check[]): Check {
  let { name } = check;
  for (let number = 2; checks.some((other) => other.name === name); number++) name = `${check.name} ${number}`;
  return { ...check, name };
}

/** Edits the open draft's checks, and tries each on `json`. */
export default function ChecksEditor({ json }: { json?: string }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const { checks = [], output, tools } = draft;
  const schema = useMemo(() => answerSchema(draft), [output, tools]);
  return (
    <div className="space-y-3">
      <p className="text-muted">Each check must be true for every answer. Editing a check makes no API calls.</p>
      {[...checks.entries()].map(([place, check]) => (
        <CheckRow key={place} check={check} number={place + 1} json={json} schema={schema} />
      ))}
      <ReadyMade
        schema={schema}
        checks={checks}
        onAdd={(check) => editDraft({ checks: [...checks, withFreeName(check, checks)] })}
      />
    </div>
  );
}

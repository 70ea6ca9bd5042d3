import { memo, type ReactElement } from 'react';
import { schemasOfDraft, schemaText } from '../../../core/draft/schemas.ts';
import { readJson } from '../../../core/json/parse.ts';
import { pretty } from '../../../core/json/stringify.ts';
import { pluralize } from '../../../core/wording.ts';
import { currentDraft } from '../../state/draft.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { DiffView } from '../../ui/DiffView.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';
import type { Plan } from './plan.ts';

const MAX_SCHEMAS = 30;
const MAX_CHARACTERS = 300;

const clipped = (text: string): string => (text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text);

/** Both sides of a diff get one layout, so that only changes of meaning show. */
function laidOut(text: string): string {
  const value = readJson(text);
  return value === undefined ? text.trimEnd() : pretty(value);
}

function Summary({ found, draft }: Plan): ReactElement {
  const { model, location, system, messages } = draft;
  const rows = [
    ['Model', `${model} on ${location}`],
    ['System', system],
    [pluralize(messages.length, 'message'), messages[0]?.text],
    ['Attachments', messages.flatMap(({ files }) => files.map(({ name }) => name)).join(', ')],
    ['Runs', found.kind === 'snapshot' && found.snapshot.runs.length > 0 && String(found.snapshot.runs.length)],
  ];
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1 rounded-md border px-2.5 py-2">
      {rows.map(
        ([name, value]) =>
          value && (
            <div key={String(name)} className="contents">
              <dt className="caption">{name}</dt>
              <dd className="min-w-0 [overflow-wrap:anywhere]">{clipped(value)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Notes({ notes, isWarning }: { notes: string[]; isWarning: boolean }): ReactElement | null {
  if (notes.length === 0) return null;
  return (
    <Callout tone={isWarning ? 'warning' : 'hint'}>
      <ul aria-label="Notes" className="space-y-1">
        {[...new Set(notes)].map((note) => (
          <li key={note}>
            <Prose>{note}</Prose>
          </li>
        ))}
      </ul>
    </Callout>
  );
}

/** A diff of each schema that would be replaced, and the text of each that is new. */
export const Preview = memo(function Preview({ plan }: { plan: Plan }): ReactElement {
  const now = currentDraft();
  const opensDraft = plan.found.kind === 'request' || plan.found.kind === 'snapshot';
  const schemas = schemasOfDraft(plan.draft).filter(({ id }) => plan.schemaIds.includes(id));
  return (
    <>
      {opensDraft && <Summary {...plan} />}
      {schemas.slice(0, MAX_SCHEMAS).map(({ id, label, text }) => {
        const replaces = plan.found.kind === 'schemas' || (!opensDraft && now.tools.some((tool) => tool.id === id));
        const before = replaces ? laidOut(schemaText(now, id)) : undefined;
        const after = replaces ? laidOut(text) : text;
        if (before !== undefined && before !== after)
          return <DiffView key={id} title={`${label} (replaced)`} before={before} after={after} />;
        return (
          <div key={id} className="overflow-hidden rounded-md border">
            <p className="caption border-b bg-canvas px-2.5 py-1.5">
              {label} {!opensDraft && (replaces ? '(the same schema as now)' : '(new)')}
            </p>
            <CodeView text={text.trimEnd()} className="px-2.5 py-1" />
          </div>
        );
      })}
      {schemas.length > MAX_SCHEMAS && <p className="text-muted">and {schemas.length - MAX_SCHEMAS} more</p>}
    </>
  );
});

import type { ReactElement } from 'react';
import type { Ambiguous, Failed, OtherReading } from '../../../core/import/found.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/controls.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout, ToneIcon } from '../../ui/Tone.tsx';
import { Notes, Preview } from './Preview.tsx';
import { isPartlyRead, type Plan } from './plan.ts';
import type { Source } from './source.ts';

type Props = { outcome: Plan | Ambiguous | Failed; source: Source; onChange: (source: Source) => void };

/** What a text turned out to be, with the choices that it leaves. */
export function Reading({ outcome, source, onChange }: Props): ReactElement {
  const readAs = (as: Source['as']) => (): void => onChange({ ...source, as, choice: 0 });
  const switchTo = (other?: OtherReading): ReactElement | undefined =>
    other && (
      <Button look="outline" onClick={readAs(other.as)}>
        Read as {other.name}
      </Button>
    );
  if ('kind' in outcome && outcome.kind === 'ambiguous') {
    return (
      <Callout tone="warning">
        <p role="status">{outcome.message} Which is it?</p>
        <div className="flex flex-wrap gap-2">
          <Button look="outline" onClick={readAs('schema')}>
            A schema
          </Button>
          <Button look="outline" onClick={readAs('sample')}>
            A sample
          </Button>
        </div>
      </Callout>
    );
  }
  if ('kind' in outcome) {
    const { line, message } = outcome;
    return (
      <Callout tone="error">
        <p role="alert">
          {line && <strong className="font-medium">Line {line}: </strong>}
          <Prose>{message}</Prose>
        </p>
        {switchTo(outcome.other)}
      </Callout>
    );
  }
  const { held } = outcome;
  return (
    <>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <ToneIcon tone={isPartlyRead(held) ? 'warning' : 'good'} />
        <p role="status" className="flex-1 font-medium">
          {held.form}
          {isPartlyRead(held) && ', partly read'}
        </p>
        {switchTo(held.other)}
      </div>
      {held.kind === 'schemas' && held.names.length > 1 && (
        <SelectField
          label={held.choices === 'readings' ? 'Infer from' : `Schema (${held.names.length} found)`}
          value={String(source.choice ?? 0)}
          options={held.names.map((name, index) => [String(index), name])}
          onChange={(choice) => onChange({ ...source, choice: Number(choice) })}
        />
      )}
      <Notes notes={[...held.notes, ...(held.skipped ?? [])]} isWarning={isPartlyRead(held)} />
      <Preview plan={outcome} />
    </>
  );
}

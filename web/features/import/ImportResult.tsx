import type { ReactElement } from 'react';
import type { Ambiguous, Failed, OtherReading, Reply } from '../../../core/import/found.ts';
import type { Source } from '../../state/import.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/controls.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout, ToneIcon } from '../../ui/Tone.tsx';
import { Notes, Preview } from './Preview.tsx';
import { isPartlyRead, type Plan } from './plan.ts';

const Explanation = onDemand(() => import('../explain/Explanation.tsx'));

type Props = { result: Plan | Ambiguous | Reply | Failed; source: Source; onChange: (source: Source) => void };

/** What a text turned out to be, with the choices that it leaves. */
export function ImportResult({ result, source, onChange }: Props): ReactElement {
  const readAs = (as: Source['as']) => (): void => onChange({ ...source, as, choice: undefined });
  const switchTo = (other?: OtherReading): ReactElement | undefined =>
    other && (
      <Button look="outline" onClick={readAs(other.as)}>
        Read as {other.name}
      </Button>
    );
  if ('kind' in result && result.kind === 'ambiguous') {
    return (
      <Callout tone="warning">
        <p role="status">{result.message} Which is it?</p>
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
  if ('kind' in result && result.kind === 'reply')
    return (
      <Explanation text={result.text}>
        {/^\s*[{[]/.test(result.text) && switchTo({ as: 'sample', name: 'a sample' })}
      </Explanation>
    );
  if ('kind' in result) {
    const { line, message } = result;
    return (
      <Callout tone="error">
        <p role="alert">
          {line && <strong className="font-medium">Line {line}: </strong>}
          <Prose>{message}</Prose>
        </p>
        {switchTo(result.other)}
      </Callout>
    );
  }
  const { found } = result;
  return (
    <>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <ToneIcon tone={isPartlyRead(found) ? 'warning' : 'good'} />
        <p role="status" className="flex-1 font-medium">
          {found.form}
          {isPartlyRead(found) && ', partly read'}
        </p>
        {switchTo(found.other)}
      </div>
      {found.kind === 'schemas' && found.names.length > 1 && (
        <SelectField
          label={found.choices === 'readings' ? 'Infer from' : `Schema (${found.names.length} found)`}
          value={String(source.choice ?? found.choice)}
          options={found.names.map((name, index) => [String(index), name])}
          onChange={(choice) => onChange({ ...source, choice: Number(choice) })}
        />
      )}
      <Notes notes={[...found.notes, ...(found.skipped ?? [])]} isWarning={isPartlyRead(found)} />
      <Preview plan={result} />
    </>
  );
}

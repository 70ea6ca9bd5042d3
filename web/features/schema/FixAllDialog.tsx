import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import { formatNumber } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { currentDraft } from '../../state/draft.ts';
import { applyFixed } from '../../state/fixes.ts';
import { closeDialog, currentTarget } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout, type Tone } from '../../ui/Tone.tsx';
import { SchemaDiffs } from './SchemaDiffs.tsx';

const MAX_KINDS = 12;
const MAX_PLACES = 4;

/** Findings that read the same stand on one line, with their places. */
function Group({
  title,
  tone,
  findings,
  line,
}: {
  title: string;
  tone: Tone;
  findings: DraftFinding[];
  line: (finding: DraftFinding) => string;
}): ReactElement | null {
  if (findings.length === 0) return null;
  const places = new Map<string, string[]>();
  for (const finding of findings) {
    const name =
      finding.pointer.match(/(?<=\/(?:properties|\$defs|definitions)\/)[^/]+/g)?.at(-1) ??
      (finding.schemaId ? 'root' : 'request');
    places.get(line(finding))?.push(name) ?? places.set(line(finding), [name]);
  }
  return (
    <Callout tone={tone}>
      <h3 className="font-medium">
        {title} ({formatNumber(findings.length)})
      </h3>
      <ul className="space-y-1">
        {[...places].slice(0, MAX_KINDS).map(([text, names]) => (
          <li key={text}>
            <Prose>{text}</Prose>{' '}
            <span className="text-muted text-xs">
              · {names.slice(0, MAX_PLACES).join(', ')}
              {names.length > MAX_PLACES && ` and ${names.length - MAX_PLACES} more`}
            </span>
          </li>
        ))}
        {places.size > MAX_KINDS && <li className="text-muted">and {places.size - MAX_KINDS} more</li>}
      </ul>
    </Callout>
  );
}

export default function FixAllDialog(): ReactElement {
  const [before] = useState(currentDraft);
  const [unsafe, setUnsafe] = useState(true);
  const { data, error, isFetching } = useQuery({
    queryKey: ['fix-all', unsafe],
    queryFn: () => inWorker('fixSchemas', before, currentTarget(), unsafe),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
    placeholderData: keepPreviousData,
  });
  const applied = data?.applied ?? [];
  const count = `${formatNumber(applied.length)} ${applied.length === 1 ? 'fix' : 'fixes'}`;
  const title = ({ fix }: DraftFinding): string => fix?.title ?? '';
  function apply(): void {
    closeDialog();
    if (data) applyFixed(`Applied ${count}.`, data.draft);
  }
  const footer = (
    <>
      <div className="mr-auto max-sm:w-full">
        <Toggle checked={unsafe} onChange={setUnsafe}>
          Include fixes that change the meaning
        </Toggle>
      </div>
      <Button look="outline" onClick={closeDialog}>
        Cancel
      </Button>
      <Button look="primary" disabled={applied.length === 0 || isFetching} onClick={apply}>
        Apply {count}
      </Button>
    </>
  );
  return (
    <Dialog title="Fix all" wide onClose={closeDialog} footer={footer}>
      {error && <Callout tone="error">{error.message}</Callout>}
      {data && (
        <div className="grid items-start gap-4 md:grid-cols-[2fr_3fr]">
          <div className="min-w-0 space-y-2">
            <Group
              title="Keeps the meaning"
              tone="good"
              findings={applied.filter(({ fix }) => fix?.safe)}
              line={title}
            />
            <Group
              title="Loosens or reshapes the schema"
              tone="warning"
              findings={applied.filter(({ fix }) => !fix?.safe)}
              line={title}
            />
            <Group title="Needs a manual fix" tone="error" findings={data.remaining} line={({ message }) => message} />
          </div>
          <div className="min-w-0 space-y-3">
            <SchemaDiffs before={before} after={data.draft} />
            {applied.length === 0 && <p className="text-muted">There is nothing to change.</p>}
          </div>
        </div>
      )}
    </Dialog>
  );
}

import { ChevronDown, ChevronsUpDown, WandSparkles } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Analysis, DraftFinding } from '../../../core/draft/analyse.ts';
import { OUTPUT_ID } from '../../../core/draft/schemas.ts';
import { pluralize } from '../../../core/wording.ts';
import { showFit } from '../../state/adapt.ts';
import { reanalyse, useAnalysis } from '../../state/analysis.ts';
import { useDraft } from '../../state/draft.ts';
import { applyFix, fixLabel, gradeOf } from '../../state/fixes.ts';
import { useFolder, useReadOnlySource } from '../../state/folder.ts';
import { revealField } from '../../state/reveal-field.ts';
import { openDialog, reveal, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { bringIntoView } from '../../ui/focus.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { OfferFit } from '../fit/OfferFit.tsx';
import { DismissUnread } from './DismissUnread.tsx';

const PAGE = 30;

function Details({ finding: { rule, evidence, apiMessage, fix } }: { finding: DraftFinding }): ReactElement {
  const basis = `${evidence.basis[0]?.toUpperCase()}${evidence.basis.slice(1)}${evidence.date ? ` (${evidence.date})` : ''}`;
  return (
    <div ref={bringIntoView} className="space-y-1 pr-3 pb-2 pl-8.5 text-muted text-xs">
      {fix && (
        <p>
          Fix: <Prose>{fix.title}</Prose>. This {gradeOf(fix)}.
        </p>
      )}
      {apiMessage && (
        <p>
          The API says: <span className="font-mono [overflow-wrap:anywhere]">{apiMessage}</span>
        </p>
      )}
      <p>
        <span className="font-mono">{rule}</span> ·{' '}
        {evidence.url ? (
          <a href={evidence.url} target="_blank" rel="noreferrer" className="text-accent underline">
            {basis}
          </a>
        ) : (
          basis
        )}
      </p>
    </div>
  );
}

function Row({ finding }: { finding: DraftFinding }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { severity, message, schemaId, line, fix } = finding;
  const owner = useDraft(({ draft }) =>
    schemaId === OUTPUT_ID
      ? draft.tools.length > 0
        ? 'output'
        : ''
      : draft.tools.find(({ id }) => id === schemaId)?.name,
  );
  const source = useReadOnlySource(schemaId);
  // An unread part has no line in the schema, and its message names one of the source.
  const place = [owner, finding.rule !== 'unread' && `line ${line}`];
  return (
    <li className="hover:bg-canvas">
      <div className="flex items-start pr-1.5">
        <button
          type="button"
          className="flex min-w-0 flex-1 gap-2 py-1.5 pr-1 pl-3 text-left"
          onClick={() =>
            schemaId ? reveal(finding) : finding.rule === 'fit' ? showFit() : revealField(finding.pointer)
          }
        >
          <ToneIcon tone={severity} className="mt-[3px]" />
          <span className="min-w-0">
            <Prose>{message}</Prose>{' '}
            <span className="inline-block text-muted text-xs [overflow-wrap:anywhere]">
              {schemaId ? place.filter(Boolean).join(', ') : 'request'}
            </span>
          </span>
        </button>
        <DismissUnread finding={finding} />
        <OfferFit finding={finding} className="mt-0.5 text-xs" />
        {fix && !source && (
          <Button
            className="mt-0.5 text-accent! text-xs"
            title={fixLabel(fix)}
            aria-label={`Fix: ${fixLabel(fix)}`}
            onClick={() => applyFix(finding)}
          >
            {fix.safe ? 'Fix' : 'Change'}
          </Button>
        )}
        <Button
          icon={ChevronDown}
          label="Evidence"
          aria-expanded={isOpen}
          className={`mt-0.5 ${isOpen ? '*:rotate-180' : ''}`}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && <Details finding={finding} />}
    </li>
  );
}

function summary({ counts }: Analysis): string {
  const parts = Object.entries(counts).flatMap(([severity, count]) => (count > 0 ? [pluralize(count, severity)] : []));
  return parts.join(', ') || 'No problems';
}

const HEIGHTS = {
  closed: '',
  open: 'max-h-[clamp(120px,27%,260px)] has-[li_[aria-expanded=true]]:max-h-1/2',
  large: 'max-h-3/5',
};

/** Fit solves the problem that no single fix does, so its offer must not sink below a long list of errors. */
const withFitFirst = (findings: DraftFinding[]): DraftFinding[] =>
  findings.toSorted((a, b) => Number(b.fit !== undefined) - Number(a.fit !== undefined));

export function Problems(): ReactElement {
  const { analysis, failure, isSlow } = useAnalysis();
  const isCurrent = analysis && !isSlow;
  const [shown, setShown] = useState(PAGE);
  const [chosen, setSize] = useState<keyof typeof HEIGHTS>();
  // The Fields view shows each finding under its field.
  const usual = useView(({ schemaView }) => (schemaView === 'fields' ? 'closed' : 'open'));
  const findings = analysis?.findings ?? [];
  const isEmpty = findings.length === 0 && !failure;
  const size = isEmpty ? 'closed' : (chosen ?? usual);
  const isOpen = size !== 'closed';
  const readOnly = useFolder(({ file }) => file?.readOnly);
  const fixable = findings.filter(({ fix, schemaId, severity }) => fix && schemaId && severity !== 'hint');
  const canFixAll = fixable.length > 0 && !fixable.some(({ schemaId = '' }) => readOnly?.[schemaId]);
  const worst = failure ? 'error' : (findings[0]?.severity ?? 'good');
  const seen = new Map<string, number>();
  const keyOf = ({ rule, schemaId, pointer }: DraftFinding): string => {
    const key = `${rule} ${schemaId} ${pointer}`;
    return `${key} ${seen.set(key, (seen.get(key) ?? 0) + 1).get(key)}`;
  };
  return (
    <section aria-label="Problems" className={`flex min-h-9.25 flex-col border-t ${HEIGHTS[size]}`}>
      <div className="flex h-9 shrink-0 items-center gap-2 bg-canvas pr-1.5 pl-3">
        {(isCurrent || failure) && <ToneIcon tone={worst} />}
        <p aria-live="polite" className="flex-1 truncate font-medium">
          {failure ? 'Not checked' : isCurrent ? summary(analysis) : 'Checking…'}
        </p>
        {canFixAll && (
          <Button look="outline" icon={WandSparkles} className="h-6! text-xs" onClick={() => openDialog('fix-all')}>
            Fix all
          </Button>
        )}
        {(size === 'large' || (isOpen && findings.length > 2)) && (
          <Button
            icon={ChevronsUpDown}
            label="Expand the problems"
            aria-pressed={size === 'large'}
            onClick={() => setSize(size === 'large' ? 'open' : 'large')}
          />
        )}
        {!isEmpty && (
          <Button
            icon={ChevronDown}
            label={isOpen ? 'Hide the problems' : 'Show the problems'}
            className={isOpen ? '' : '*:rotate-180'}
            onClick={() => setSize(isOpen ? 'closed' : 'open')}
          />
        )}
      </div>
      <div hidden={!isOpen} className="min-h-0 flex-1 overflow-auto border-t">
        {failure && (
          <p className="p-3">
            The checker failed. {failure}{' '}
            <Button look="outline" onClick={reanalyse}>
              Check again
            </Button>
          </p>
        )}
        <ul>
          {withFitFirst(findings)
            .slice(0, shown)
            .map((finding) => (
              <Row key={keyOf(finding)} finding={finding} />
            ))}
        </ul>
        {findings.length > shown && (
          <Button className="m-1.5" onClick={() => setShown(shown + 4 * PAGE)}>
            Show more
          </Button>
        )}
      </div>
    </section>
  );
}

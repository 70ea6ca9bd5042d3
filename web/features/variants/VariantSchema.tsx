import { type ReactElement, useEffect, useState } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { withSelectedRow } from '../../../core/draft/placeholders.ts';
import { schemaText } from '../../../core/draft/schemas.ts';
import { pluralize } from '../../../core/wording.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { fixLabel } from '../../state/fixes.ts';
import { currentTarget } from '../../state/view.ts';
import { Boundary } from '../../ui/Boundary.tsx';
import { Button } from '../../ui/Button.tsx';
import { messageOf, notifyError } from '../../ui/notices.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';

const VariantEditor = onDemand(() => import('../editor/VariantEditor.tsx'));
const TYPING_PAUSE_MS = 120;
const MAX_LISTED = 30;

type Checked = { of: Draft; findings: DraftFinding[]; inSchema: DraftFinding[]; failure?: string };

function useFindings(draft: Draft, schemaId: string): Checked | undefined {
  const [checked, setChecked] = useState<Checked>();
  useEffect(() => {
    const timer = setTimeout(async () => {
      try {
        const { findings } = await inWorker('analyse', withSelectedRow(draft), currentTarget());
        setChecked({ of: draft, findings, inSchema: findings.filter((finding) => finding.schemaId === schemaId) });
      } catch (error) {
        setChecked({ of: draft, findings: [], inSchema: [], failure: messageOf(error) });
      }
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, schemaId]);
  return checked;
}

function summaryOf({ failure, findings }: Checked): string {
  if (failure) return `Not checked. ${failure}`;
  return findings.length > 0 ? pluralize(findings.length, 'problem') : 'No problems';
}

type Props = { draft: Draft; schemaId: string; label: string; onChange: (text: string) => void };

/** `draft` is the variant's, so the findings are those of its own model and request. */
export function VariantSchema({ draft, schemaId, label, onChange }: Props): ReactElement {
  const checked = useFindings(draft, schemaId);
  const current = checked?.of === draft ? checked : undefined;
  const [shown, setShown] = useState<Pick<DraftFinding, 'range'>>();
  const fix = (finding: DraftFinding): Promise<void> =>
    inWorker('fixInDraft', draft, finding).then((fixed) => onChange(schemaText(fixed, schemaId)), notifyError);
  return (
    <>
      <div className="relative min-h-0 flex-1">
        <Boundary>
          <VariantEditor
            label={label}
            text={schemaText(draft, schemaId)}
            findings={current?.inSchema}
            shown={shown}
            onChange={onChange}
          />
        </Boundary>
      </div>
      <Scroller label="Problems of the variant" className="h-1/4 shrink-0 border-t">
        <p aria-live="polite" className="sticky top-0 flex items-center gap-2 bg-canvas px-3 py-1.5 font-medium">
          {current && <ToneIcon tone={current.failure ? 'error' : (current.findings[0]?.severity ?? 'good')} />}
          {current ? summaryOf(current) : 'Checking…'}
        </p>
        <ul>
          {[...(checked?.findings ?? []).slice(0, MAX_LISTED).entries()].map(([index, finding]) => {
            const isHere = finding.schemaId === schemaId;
            return (
              <li key={index} className="flex items-start pr-1.5">
                <button
                  type="button"
                  disabled={!isHere}
                  className="flex min-w-0 flex-1 gap-2 py-1.5 pr-1 pl-3 text-left"
                  onClick={() => setShown({ range: finding.range })}
                >
                  <ToneIcon tone={finding.severity} className="mt-[3px]" />
                  <span className="min-w-0">
                    <Prose>{finding.message}</Prose>{' '}
                    <span className="whitespace-nowrap text-muted text-xs">
                      {isHere ? `line ${finding.line}` : 'elsewhere in the request'}
                    </span>
                  </span>
                </button>
                {isHere && finding.fix && (
                  <Button
                    className="mt-0.5 text-accent! text-xs"
                    disabled={!current}
                    title={fixLabel(finding.fix)}
                    aria-label={`Fix: ${fixLabel(finding.fix)}`}
                    onClick={() => fix(finding)}
                  >
                    {finding.fix.safe ? 'Fix' : 'Change'}
                  </Button>
                )}
              </li>
            );
          })}
        </ul>
      </Scroller>
    </>
  );
}

import { FileQuestionMark, LoaderCircle, PanelLeftOpen, Search, SearchCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '../../../core/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { elementId, type SourcesState, useSources } from './context.ts';
import { summarize } from './summary.ts';
import { isUnsourced } from './values.ts';

const ICON = 'mt-[0.2em] size-[1.2em]!';
const LINK = 'rounded-sm underline decoration-dotted underline-offset-4 hover:decoration-solid';

function caveatsOf({ trace, parts, isSimulated, isCutOff }: SourcesState): string[] {
  const unsearched = (trace?.unsearched ?? []).map(({ part, reason }) => {
    const found = parts[part];
    return found?.kind === 'file' && !reason.includes(found.file.name) ? `${found.file.name}: ${reason}` : reason;
  });
  return [
    ...(isSimulated ? ['The simulator made these values up.'] : []),
    ...(isCutOff ? ['The answer is cut off, so only its start is counted.'] : []),
    ...new Set(unsearched),
  ];
}

function Counts({ sources }: { sources: SourcesState }): ReactElement {
  const { trace, values, selected, open, isSimulated } = sources;
  const all = [...values.values()];
  const { headline, unsourced, unexamined, isComplete } = summarize(all, trace?.hasText === true);
  const caveats = caveatsOf(sources);
  function openNextUnsourced(): void {
    const from = selected ? all.indexOf(selected) + 1 : 0;
    open((all.slice(from).find(isUnsourced) ?? all.find(isUnsourced))?.id);
  }
  return (
    <>
      {unsourced > 0 && !isSimulated ? (
        <FileQuestionMark className={`${ICON} text-warn`} />
      ) : isComplete && caveats.length === 0 ? (
        <SearchCheck className={`${ICON} text-good`} />
      ) : (
        <Search className={`${ICON} text-muted`} />
      )}
      <div className="min-w-0 flex-1">
        <p className="font-medium">{headline}</p>
        <p className="flex flex-wrap gap-x-3 text-[0.92em] text-muted empty:hidden">
          {unsourced > 0 && (
            <span className="font-medium text-warn">
              <button
                type="button"
                title="Show the next one"
                className={`${LINK} print:hidden`}
                onClick={openNextUnsourced}
              >
                {formatNumber(unsourced)} not in the document
              </button>
              <span className="not-print:hidden">{formatNumber(unsourced)} not in the document</span>
            </span>
          )}
          {unexamined.map((text) => (
            <span key={text}>{text}</span>
          ))}
        </p>
        {caveats.map((text) => (
          <p key={text} className="text-[0.92em] text-muted">
            <Prose>{text}</Prose>
          </p>
        ))}
      </div>
    </>
  );
}

/** The line under the verdict. */
export function SourcesSummary({ className }: { className: string }): ReactElement | null {
  const sources = useSources();
  if (!sources) return null;
  const { isPending, error, retry, values, scope, isOpen, open, close } = sources;
  if (!isPending && error === undefined && values.size === 0) return null;
  return (
    <section
      aria-label="Sources"
      aria-busy={isPending}
      className={`flex shrink-0 items-start gap-2 [overflow-wrap:anywhere] ${className}`}
    >
      {isPending ? (
        <>
          <LoaderCircle className={`${ICON} text-muted motion-safe:animate-spin`} />
          <p className="flex-1 text-muted">Looking for the values in the input…</p>
        </>
      ) : error === undefined ? (
        <Counts sources={sources} />
      ) : (
        <>
          <ToneIcon tone="warning" className={ICON} />
          <p className="flex-1">
            <span className="font-medium">The input was not searched.</span> <Prose>{error}</Prose>{' '}
            <button type="button" className={`${LINK} text-accent print:hidden`} onClick={retry}>
              Search again
            </button>
          </p>
        </>
      )}
      <Button
        id={elementId(scope, 'opener')}
        icon={PanelLeftOpen}
        label="Show the input"
        aria-pressed={isOpen}
        className="-my-1 print:hidden"
        onClick={() => (isOpen ? close() : open())}
      />
    </section>
  );
}

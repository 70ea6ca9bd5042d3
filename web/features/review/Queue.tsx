import { ChevronLeft, ChevronRight, CircleCheck, ListChecks, Undo2 } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { variantDrafts, variantLetter } from '../../../core/cases/batch.ts';
import { answerOf } from '../../../core/cases/sources.ts';
import { draftAsRead } from '../../../core/cases/turns.ts';
import { fileNameIn } from '../../../core/draft/placeholders.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import { useDraft } from '../../state/draft.ts';
import { goToCase, lastAcceptance, type Review, standingOf, undoAcceptance } from '../../state/review.ts';
import { useUndo } from '../../state/undo.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { Sample } from '../result/Sample.tsx';
import { DraftSources } from '../sources/DraftSources.tsx';
import { CaseReview } from './CaseReview.tsx';
import { Key } from './Key.tsx';
import { useReviewKeys } from './keys.ts';

type EndProps = { total: number; open: number; leftOut: number; onResume: () => void; onShowResults: () => void };

function End({ total, open, leftOut, onResume, onShowResults }: EndProps): ReactElement {
  return (
    <Empty
      icon={open > 0 ? ListChecks : CircleCheck}
      title={open > 0 ? `${pluralize(open, 'case')} still to review` : `${pluralize(total, 'case')} reviewed`}
    >
      <p>
        Accepted values are in the table, and every batch is scored against them.
        {leftOut > 0 && ` The queue excludes ${pluralize(leftOut, 'case')} that this batch has no answer for.`}
      </p>
      <div className="flex justify-center gap-2">
        <Button look={open > 0 ? 'primary' : 'outline'} className={open > 0 ? '' : 'text-ink'} onClick={onResume}>
          {open > 0 ? 'Review the rest' : 'Review again'}
        </Button>
        <Button look={open > 0 ? 'outline' : 'primary'} className={open > 0 ? 'text-ink' : ''} onClick={onShowResults}>
          See the results
        </Button>
      </div>
    </Empty>
  );
}

export function Queue({ review, onShowResults }: { review: Review; onShowResults: () => void }): ReactElement {
  const { batch, cases, at, corrections, freeText, steps } = review;
  const draft = useDraft((state) => state.draft);
  const canUndo = useUndo((state) => lastAcceptance(steps, state.steps) !== undefined);
  const [takesSimulated, setTakesSimulated] = useState(false);
  const { rows, isDone } = useMemo(() => standingOf(batch, draft), [batch, draft]);
  const queued = cases[at];
  const result = queued?.result;
  const isSimulated = result?.simulated === true && !result.sample;
  const row = queued && rows[queued.row];
  const sent = useMemo(() => result && draftAsRead(variantDrafts(batch.draft), result), [batch.draft, result]);
  const done = cases.filter(isDone).length;
  const [next, back] = [() => goToCase(at + 1), () => goToCase(at - 1)];
  useReviewKeys({ j: next, k: back, u: undoAcceptance });
  const file = sent?.cases && fileNameIn(sent.cases, sent.cases.rows[0] ?? []);
  return (
    <section aria-label="Review queue" className="flex min-h-0 flex-1 flex-col">
      <div className="pane-bar pl-3!">
        <h2 aria-live="polite" className="min-w-0 flex-1 font-medium leading-4">
          {queued ? `Case ${(row ?? queued.row) + 1}` : 'End of the queue'}
          <span className="font-normal text-muted">
            {file && (
              <>
                {' '}
                · <bdi>{file}</bdi>
              </>
            )}
            {result && batch.draft.variants?.length ? ` · variant ${variantLetter(result.variant)}` : ''}
          </span>
        </h2>
        <span role="status" className="shrink-0 px-1 text-muted tabular-nums">
          {formatNumber(done)} reviewed
        </span>
        <Button
          icon={Undo2}
          aria-label="Undo the last accept"
          aria-keyshortcuts="U"
          disabled={!canUndo}
          onClick={undoAcceptance}
        >
          <span className="max-sm:hidden">Undo</span> <Key>U</Key>
        </Button>
        <Button icon={ChevronLeft} label="Previous case (K)" disabled={at === 0} onClick={back} />
        <span className="shrink-0 tabular-nums">
          {formatNumber(Math.min(at + 1, cases.length))} of {formatNumber(cases.length)}
        </span>
        <Button icon={ChevronRight} label="Next case (J)" disabled={!queued} onClick={next} />
      </div>
      <div className="-mt-px h-0.5 shrink-0 bg-accent" style={{ width: `${(100 * done) / cases.length}%` }} />
      {result?.sample && <Sample of="batch" />}
      {isSimulated && (
        <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-3 border-b bg-warn-soft px-3 py-0.5 text-warn text-xs">
          <p className="py-1">
            <b className="font-semibold">Simulated.</b> No model read this input, so these values make wrong labels.
          </p>
          <Toggle checked={takesSimulated} onChange={setTakesSimulated}>
            Accept them anyway
          </Toggle>
        </div>
      )}
      {!queued || !sent ? (
        <End
          total={cases.length}
          open={cases.length - done}
          leftOut={(draft.cases?.rows.length ?? 0) - cases.filter((each) => rows[each.row] !== undefined).length}
          onResume={() => goToCase(cases.findIndex((each) => !isDone(each)))}
          onShowResults={onShowResults}
        />
      ) : row === undefined ? (
        <Empty icon={ListChecks} title="This case is no longer in the table">
          <p>Its input was changed or removed after the batch, so this answer cannot be its label.</p>
          <Button look="outline" className="text-ink" onClick={next}>
            Next <Key>J</Key>
          </Button>
        </Empty>
      ) : (
        <DraftSources
          draft={sent}
          diagnosis={{ output: answerOf(sent, queued.result) }}
          isSimulated={isSimulated}
          startsOpen="always"
        >
          <CaseReview
            key={queued.row}
            draft={draft}
            row={row}
            queued={queued}
            corrected={corrections.get(queued.row)}
            freeText={freeText}
            canAccept={takesSimulated || !isSimulated}
            onNext={next}
          />
        </DraftSources>
      )}
    </section>
  );
}

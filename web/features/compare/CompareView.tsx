import { GitCompare } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { type Batch, variantDrafts } from '../../../core/cases/batch.ts';
import type { LineAttempt } from '../../../core/cases/compared-batches.ts';
import { changedParts } from '../../../core/cases/compared-drafts.ts';
import { type Comparison, headline, OUTCOMES, type Outcome } from '../../../core/cases/comparison.ts';
import type { Line } from '../../../core/cases/line.ts';
import type { Draft, MatchRule } from '../../../core/draft/draft.ts';
import { formatNumber } from '../../../core/wording.ts';
import { DiffView } from '../../ui/DiffView.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { NearMisses } from '../scores/NearMisses.tsx';
import { CaseChange, ChangeHeader } from './CaseChange.tsx';
import { SidePickers } from './SidePickers.tsx';
import { useComparison } from './useComparison.ts';
import { type Side, useSides } from './useSides.ts';
import { apartNote, chanceNote, checksNote, nearNote, outcomeName, sidesNote, simulatedNote } from './wording.ts';

type Sides = { before: Side; after: Side };
/** Rules can be set only for a batch of the open draft. */
type Rules = { onSetRule?: (field: string, rule: MatchRule) => void };

const draftOf = ({ draft }: Batch, variant: number): Draft => variantDrafts(draft)[variant] ?? draft;

function RequestChanges({ before, after }: Sides): ReactElement {
  const parts = useMemo(
    () => changedParts(draftOf(before.batch, before.variant), draftOf(after.batch, after.variant)),
    [before.batch, before.variant, after.batch, after.variant],
  );
  return (
    <Scroller
      label="What changed in the request"
      className="shrink-0 space-y-3 bg-canvas p-3 max-lg:border-t lg:w-[34%] lg:border-l [&_figure]:bg-surface"
    >
      <h2 className="font-medium">What changed in the request</h2>
      {parts.map(({ part, ...texts }) => (
        <DiffView key={part} title={part} {...texts} />
      ))}
      {parts.length === 0 && (
        <p className="text-muted">
          Nothing: the schema, prompt, tools and settings are the same. Answers also vary from one call to the next.
        </p>
      )}
    </Scroller>
  );
}

function ChangedCases({ before, after, cases }: Sides & Pick<Comparison<LineAttempt>, 'cases'>): ReactElement {
  const [chosen, choose] = useState<Outcome>();
  const listed = OUTCOMES.filter((outcome) => outcome === 'fixed' || outcome === 'broken' || cases[outcome].length > 0);
  const first = (['broken', ...OUTCOMES] as const).find((outcome) => cases[outcome].length > 0) ?? 'fixed';
  const outcome = chosen && listed.includes(chosen) ? chosen : first;
  const shown = cases[outcome];
  const tabs = listed.map((id) => ({ id, label: `${outcomeName(id, cases)} ${formatNumber(cases[id].length)}` }));
  return (
    <>
      <div className="h-9 shrink-0 border-b px-1 tabular-nums">
        <Tabs label="Cases by outcome" tabs={tabs} current={outcome} onSelect={choose} />
      </div>
      {shown.length === 0 ? (
        <p className="p-3 text-muted">No case was {outcomeName(outcome, cases).toLowerCase()}.</p>
      ) : (
        <VirtualList
          key={outcome}
          label={`${outcomeName(outcome, cases)} cases`}
          count={shown.length}
          rowHeight={60}
          header={<ChangeHeader />}
          className="max-lg:max-h-[60dvh] lg:flex-1"
        >
          {(index) => <CaseChange {...shown[index]} draft={(shown[index]?.after ? after : before).batch.draft} />}
        </VirtualList>
      )}
    </>
  );
}

/** Numbered afresh, as a case may be in another row on each side. */
const wrongLines = ({ cases }: Comparison<LineAttempt>): Line[] =>
  [...cases.broken, ...cases.fixed, ...cases['still-wrong']].flatMap(({ before, after }, row) =>
    [before?.line, after?.line].flatMap((line) =>
      line?.verdict === 'wrong' ? { ...line, result: { ...line.result, row } } : [],
    ),
  );

function Compared({ before, after, onSetRule }: Sides & Rules): ReactElement {
  const comparison = useComparison(before, after);
  const simulated = simulatedNote(before, after);
  const near = comparison && nearNote(comparison);
  const wrong = useMemo(() => (comparison ? wrongLines(comparison) : []), [comparison]);
  return (
    <div className="flex flex-1 max-lg:flex-col lg:min-h-0">
      <div className="flex min-w-0 flex-col lg:flex-1">
        <section aria-label="Comparison" aria-busy={!comparison} className="shrink-0 space-y-1 p-3">
          <h2 className="font-semibold text-xl tabular-nums">{comparison ? headline(comparison) : 'Comparing…'}</h2>
          <p className="text-muted [overflow-wrap:anywhere] first-letter:uppercase">
            {sidesNote(before, after)}, with both sides scored under the same rules and labels.{' '}
            {comparison && (
              <>
                <span className="font-medium text-ink">{chanceNote(comparison)}</span> {checksNote(comparison)}{' '}
                {apartNote(comparison)}
              </>
            )}
          </p>
          {near && <p>{near}</p>}
          {simulated && <Callout tone="warning" text={simulated} />}
        </section>
        {onSetRule && <NearMisses lines={wrong} onSetRule={onSetRule} />}
        {comparison && <ChangedCases before={before} after={after} cases={comparison.cases} />}
      </div>
      <RequestChanges before={before} after={after} />
    </div>
  );
}

export function CompareView({ batch, onSetRule }: { batch: Batch } & Rules): ReactElement {
  const { before, after, baseline, isUnreadable, related, unrelated } = useSides(batch);
  const hasChoice = related.length + unrelated.length > 1 || !!batch.draft.variants?.length;
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-auto">
      {hasChoice && (
        <div className="shrink-0 border-b px-3 py-1.5">
          <SidePickers batch={batch} />
        </div>
      )}
      {before && <Compared key={before.batch.id} onSetRule={onSetRule} before={before} after={after} />}
      {isUnreadable && <Callout tone="error" text="That batch has been deleted, or was saved by a newer Formwork." />}
      {!baseline && (
        <Empty icon={GitCompare} title="No earlier batch to compare with">
          <p>Change the schema or the prompt and run the cases again, to see which it fixed and which it broke.</p>
        </Empty>
      )}
    </div>
  );
}

import { type ReactElement, useMemo, useState } from 'react';
import {
  type Batch,
  batchVariantName,
  isValidResult,
  variantDrafts,
  variantLetter,
} from '../../../core/cases/batch.ts';
import type { CheckLines } from '../../../core/cases/check-lines.ts';
import type { Line } from '../../../core/cases/scorer.ts';
import { answerOf } from '../../../core/cases/sources.ts';
import { draftAsRead } from '../../../core/cases/turns.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { BatchReport } from '../cases/BatchReport.tsx';
import type { Search } from '../cases/batch-search.ts';
import { ReasonList } from '../cases/ReasonList.tsx';
import { missMarks } from '../cases/reasons.ts';
import { useBatchSources } from '../cases/useBatchSources.ts';
import { verdictOf } from '../cases/verdict.ts';
import { useScoresWith } from '../scores/useScoresWith.ts';
import type { Switches } from '../sources/context.ts';
import { Sources } from '../sources/Sources.tsx';
import { SourcesSummary } from '../sources/SourcesSummary.tsx';
import type { Tracer } from '../sources/tracer.ts';
import { Answers, PlainVerdict, Provenance } from './Answers.tsx';
import { Input } from './Input.tsx';
import { Side, Spread } from './Stage.tsx';

const MAX_REASONS = 8;

const variantOf = (batch: Batch, variant: number): string =>
  `${batch.draft.variants?.length ? `Variant ${variantLetter(variant)}: ` : ''}${batchVariantName(batch, variant)}`;

/** `scoredBy` is the open draft, if the batch is its own. A shared page has no `checkLines`, as a snapshot holds their outcomes. */
type Props = {
  batch: Batch;
  scoredBy?: Draft;
  checkLines?: CheckLines;
  tracer?: Tracer;
  search?: Search;
  switches?: Switches;
};

/** All the cases at a glance, and below them the one that was picked. */
export function BatchDetails({ batch, scoredBy, checkLines, tracer, search, switches }: Props): ReactElement {
  const scores = useScoresWith(batch, scoredBy, checkLines);
  const sources = useBatchSources(batch, search, switches ? switches.off : batch.draft.sourcesOff);
  const [picked, setPicked] = useState<Line>();
  // The picked line may have been scored again since.
  const line = useMemo(
    () => scores.lines.find(({ result }) => result === picked?.result) ?? scores.lines[0],
    [scores, picked],
  );
  const { result, misses = [] } = line ?? {};
  const draft = useMemo(() => result && draftAsRead(variantDrafts(batch.draft), result), [batch.draft, result]);
  const output =
    result?.json === undefined
      ? undefined
      : {
          json: result.json,
          violations: [],
          suspects: result.suspects,
          notes: missMarks(misses),
        };
  return (
    <Spread>
      <div className="col-span-full min-w-0">
        <Side
          title="Cases"
          aside={<Provenance simulated={batch.target === 'simulator'} sample={batch.sample} recordedAt={batch.at} />}
        >
          <div className="flex min-h-[34rem] flex-col overflow-hidden rounded-xl border bg-surface text-sm print:block print:min-h-0">
            <BatchReport batch={batch} scores={scores} sources={sources} onOpen={setPicked} />
          </div>
        </Side>
      </div>
      <Sources
        tracer={tracer}
        draft={draft}
        diagnosis={{ output: draft && result && answerOf(draft, result) }}
        switches={switches}
        isSimulated={result?.simulated && !result.sample}
        startsOpen
      >
        {draft && <Input draft={draft} />}
        {draft && line && result && (
          <Side
            title={`Answer to case ${result.row + 1}`}
            aside={<span className="text-muted text-sm">{variantOf(batch, result.variant)}</span>}
            isCard
          >
            <PlainVerdict
              diagnosis={{ ...result, output }}
              isMadeUp={result.simulated && !result.sample}
              verdict={isValidResult(result) && line.verdict === 'wrong' ? verdictOf(line) : undefined}
            />
            <ReasonList line={line} limit={MAX_REASONS} className="-mt-3 px-4 pb-3 text-[15px]! leading-6!" />
            <SourcesSummary className="-mt-3 px-4 text-[15px] leading-6" />
            <Answers draft={draft} diagnosis={{ output, text: result.text }} />
          </Side>
        )}
      </Sources>
    </Spread>
  );
}

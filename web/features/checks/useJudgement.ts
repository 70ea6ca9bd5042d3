import { useMemo } from 'react';
import { answerSchema } from '../../../core/cases/headers.ts';
import type { Check } from '../../../core/draft/draft.ts';
import type { Run } from '../../../core/run/run.ts';
import { Described } from '../../../core/schema/described.ts';
import { currentDraft, useDraft } from '../../state/draft.ts';
import { type Judgement, judge, scoreRun } from './judgement.ts';
import { useCheckResults } from './useCheckResults.ts';

const NO_CHECKS: Check[] = [];

/** Judges a run under the checks, rules and expected values that the open draft has now. */
export function useJudgement(run: Run | undefined): Judgement | undefined {
  const checks = useDraft(({ draft }) => draft.checks ?? NO_CHECKS);
  const match = useDraft(({ draft }) => draft.match);
  const rows = useDraft(({ draft }) => draft.cases?.rows);
  const columns = useDraft(({ draft }) => draft.cases?.columns);
  const canned = useDraft(({ draft }) => draft.tools.map(({ result }) => result !== undefined).join());
  const judged = checks.length > 0 || run?.draft.cases ? run : undefined;
  const scored = useMemo(() => judged && scoreRun(judged, currentDraft()), [judged, match, rows, columns, canned]);
  const schema = useMemo(() => (judged ? answerSchema(judged.draft) : Described.of({})), [judged]);
  const results = useCheckResults(checks, scored?.json, schema);
  return useMemo(() => scored && judge(scored, checks.length, results), [scored, checks, results]);
}

import type { Batch } from '../../../core/cases/batch.ts';
import { checkLines } from '../../../core/cases/check-lines.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import type { Scores } from './scoring.ts';
import { useScoresWith } from './useScoresWith.ts';

export type { Scores };

/** Scores a batch's answers under the rules, checks and expected values of `draft`, or else under its own. */
export const useScores = (batch: Batch, draft?: Draft): Scores => useScoresWith(batch, draft, checkLines);

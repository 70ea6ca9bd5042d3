import type { CaseResult } from '../../../core/cases/batch.ts';

/** Batches from before cases had several turns kept the first call only. */
export const callsOf = ({ toolCalls, tool, json }: CaseResult): NonNullable<CaseResult['toolCalls']> =>
  toolCalls ?? (tool === undefined ? [] : [{ name: tool, json: json ?? '' }]);

import { extraParameters } from '../draft/body.ts';
import { assistantTurn, resultsTurn, type ToolResult } from '../draft/conversation.ts';
import type { Draft, Message } from '../draft/draft.ts';
import { patchedFields } from '../draft/patch.ts';
import { cannedResult, fillPlaceholders } from '../draft/placeholders.ts';
import { asObject } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import { withTurns } from '../run/remedies.ts';
import type { Run } from '../run/run.ts';
import { type CaseResult, jobDraft } from './batch.ts';

export const TURN_LIMIT: Diagnosis = {
  kind: 'stopped',
  cause: 'turn-limit',
  title: `No final answer after ${LIMITS.turns} turns`,
  remedy: 'Check that the canned results give the model what it asks for.',
};

/** Undefined unless every call has a canned result, as the API wants all of a turn's calls answered. */
function cannedResults(draft: Draft, calls: { id?: string; name: string }[]): Message | undefined {
  const results: ToolResult[] = [];
  for (const { id = '', name } of calls) {
    const text = cannedResult(draft, name);
    if (text === undefined) return undefined;
    results.push({ id, text, isError: false });
  }
  return { ...resultsTurn(results), literal: true };
}

/** A forced call would be made again in every turn. `any` stays where a tool without a result gives the final answer. */
function withoutForcedCall(draft: Draft): Draft {
  const further = extraParameters(draft).tool_choice;
  const { name: _, ...choice } = { ...draft.settings.tool_choice, ...asObject(further) };
  const endsInCall = !draft.output.enabled && draft.tools.some(({ result }) => result === undefined);
  if (choice.type !== 'tool' && (choice.type !== 'any' || endsInCall)) return draft;
  return {
    ...draft,
    settings: { ...draft.settings, tool_choice: { type: 'auto' } },
    extra: further ? patchedFields(draft.extra, ['tool_choice'], { ...choice, type: 'auto' }) : draft.extra,
  };
}

/** What to send after `run` in the case that began with `opening`. Undefined if the case ends there, as at an invalid call. */
export function nextTurn(opening: Draft, { draft: sent, diagnosis, reply }: Run): Draft | undefined {
  const { kind, content, calls = [] } = diagnosis;
  const results = kind === 'tool-call' ? cannedResults(opening, calls) : undefined;
  if (!content || !(results || kind === 'paused')) return undefined;
  // Messages in the extra request parameters cannot be marked as literal, so their placeholders are filled once and for all.
  const base = extraParameters(sent).messages === undefined ? sent : fillPlaceholders(sent);
  const draft = results ? withoutForcedCall(base) : base;
  return withTurns(draft, draft, [assistantTurn(draft, content, reply), ...(results ? [results] : [])]);
}

/** All that the model had read when it wrote a result's JSON, canned results included. It is for searching, not for sending. */
export function draftAsRead(variants: Draft[], result: CaseResult): Draft {
  const draft = jobDraft(variants, result);
  const { tool, toolCalls = [] } = result;
  const names = tool === undefined ? [...new Set(toolCalls.map(({ name }) => name))] : [];
  const results = names.flatMap((name) => cannedResults(draft, [{ name }]) ?? []);
  return (results.length > 0 && withTurns(draft, draft, results)) || draft;
}

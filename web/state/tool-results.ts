import type { ToolResult } from '../../core/draft/conversation.ts';
import type { Tool } from '../../core/draft/draft.ts';
import { cannedResult } from '../../core/draft/placeholders.ts';
import type { ToolCall } from '../../core/reply/diagnosis.ts';
import type { Run } from '../../core/run/run.ts';
import { correction } from '../../core/wording.ts';
import type { TypedResult } from '../platform/storage/database.ts';

/** A call with bad input starts out answered with what was wrong. */
const firstResult = ({ id, violations }: ToolCall, canned = ''): ToolResult => ({
  id,
  text: violations.length > 0 ? correction(violations) : canned,
  isError: violations.length > 0,
});

/** The turn, the tool, and how many calls of that tool came first in the turn. */
const placesOf = (run: Run, calls: ToolCall[]): string[] =>
  calls.map(({ name }, index) =>
    [run.draft.messages.length, name, calls.slice(0, index).filter((other) => other.name === name).length].join('/'),
  );

/** What was typed for this very input, or else last for a valid call in its place. */
function typedFor(
  all: TypedResult[],
  place: string | undefined,
  { json, violations }: ToolCall,
): TypedResult | undefined {
  const here = all.filter((typed) => typed.place === place);
  return here.find(({ input }) => input === json) ?? (violations.length > 0 ? undefined : here.at(-1));
}

/** For each of a run's calls: its place, what the user typed for it, and the result that would be sent. */
export function resultsFor(
  run: Run,
  calls: ToolCall[],
  tools: Tool[],
  kept: TypedResult[] = [],
): { places: string[]; typed: (TypedResult | undefined)[]; results: ToolResult[] } {
  const places = placesOf(run, calls);
  const typed = calls.map((call, index) => typedFor(kept, places[index], call));
  const results = calls.map((call, index): ToolResult => {
    const { text, isError } = typed[index] ?? firstResult(call, cannedResult({ ...run.draft, tools }, call.name));
    return { id: call.id, text, isError };
  });
  return { places, typed, results };
}

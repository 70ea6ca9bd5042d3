import { type Draft, STARTER_SCHEMA, type Tool } from '../draft/draft.ts';

/**
 * A tool takes the place and the id of one with its name, so that its undo history stays, and keeps its canned result,
 * which no source has. A new draft's placeholder schema is turned off, or every answer would have to fit it.
 */
export function withTools(draft: Draft, tools: Tool[]): Draft {
  const incoming = new Map(tools.map((tool) => [tool.name, tool]));
  const kept = draft.tools.map((old) => {
    const tool = incoming.get(old.name) ?? old;
    return { ...tool, id: old.id, result: tool.result ?? old.result };
  });
  const { output } = draft;
  return {
    ...draft,
    output: { ...output, enabled: output.enabled && output.schema !== STARTER_SCHEMA },
    tools: [...kept, ...tools.filter(({ name }) => !kept.some((old) => old.name === name))],
  };
}

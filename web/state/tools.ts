import { referencesRenamed, type ToolReferences } from '../../core/cases/rename-tool.ts';
import { type Draft, newId, STARTER_SCHEMA, type Tool } from '../../core/draft/draft.ts';
import { freeName } from '../../core/schema/rewrites.ts';
import { currentDraft, editDraft, editWithUndo } from './draft.ts';
import { reveal, selectSchema } from './view.ts';

export function addTool(): void {
  const { tools } = currentDraft();
  const name = freeName('new_tool', (candidate) => tools.some((tool) => tool.name === candidate));
  const tool = { id: newId(), name, description: '', strict: true, schema: STARTER_SCHEMA };
  editDraft({ tools: [...tools, tool] });
  reveal({ schemaId: tool.id });
}

/** Variants' descriptions are kept by name. While two tools share a name, they stay under the last one of its own. */
const describedAs = new Map<string, string>();

function withToolRenamed({ tools, variants }: Draft, tool: Tool, to: string): Draft['variants'] {
  const from = describedAs.get(tool.id) ?? tool.name;
  const isTaken = (name: string): boolean => tools.some((other) => other.id !== tool.id && other.name === name);
  if (isTaken(to)) describedAs.set(tool.id, from);
  else describedAs.delete(tool.id);
  if (isTaken(from) || isTaken(to)) return variants;
  return variants?.map((variant) => {
    const entries = Object.entries(variant.toolDescriptions ?? {}).map(([name, text]) => [
      name === from ? to : name,
      text,
    ]);
    return entries.length > 0 ? { ...variant, toolDescriptions: Object.fromEntries(entries) } : variant;
  });
}

/** The rename that is being typed. Each keystroke starts from `before`, so no half-typed name leaves a trace. */
let renaming: { id: string; from: string; to: string; before: Draft; after: ToolReferences } | undefined;

function followRename(draft: Draft, { id, name }: Tool, to: string): ToolReferences {
  const goesOn =
    renaming?.id === id &&
    renaming.to === name &&
    Object.entries(renaming.after).every(([key, part]) => draft[key as keyof ToolReferences] === part);
  const { from, before } = goesOn && renaming ? renaming : { from: name, before: draft };
  const tools = draft.tools.map((tool) => (tool.id === id ? { ...tool, name: from } : tool));
  renaming = { id, from, to, before, after: referencesRenamed({ ...before, tools }, from, to) };
  return renaming.after;
}

/** A forced choice follows its tool's new name, and not another tool's that is typed past the same name. */
export function editTool(tool: Tool, change: Partial<Tool>): void {
  editDraft((draft) => {
    const choice = draft.settings.tool_choice;
    const isChosen =
      choice?.name === tool.name && !draft.tools.some(({ id, name }) => id !== tool.id && name === tool.name);
    const tool_choice = isChosen ? { ...choice, name: change.name ?? tool.name } : choice;
    return {
      ...draft,
      ...(change.name !== undefined && followRename(draft, tool, change.name)),
      settings: { ...draft.settings, tool_choice },
      variants: change.name === undefined ? draft.variants : withToolRenamed(draft, tool, change.name),
      tools: draft.tools.map((other) => (other.id === tool.id ? { ...other, ...change } : other)),
    };
  });
}

export function removeTool({ id, name }: Tool): void {
  const { tools } = currentDraft();
  const at = tools.findIndex((tool) => tool.id === id);
  const neighbour = tools[at + 1] ?? tools[at - 1];
  if (neighbour) selectSchema(neighbour.id);
  editWithUndo(`Removed \`${name}\`.`, (draft) => ({ ...draft, tools: draft.tools.filter((tool) => tool.id !== id) }));
}

import { newId, STARTER_SCHEMA, type Tool } from '../../core/draft/draft.ts';
import { freeName } from '../../core/schema/rewrites.ts';
import { currentDraft, editDraft, editWithUndo } from './draft.ts';
import { reveal } from './view.ts';

export function addTool(): void {
  const { tools } = currentDraft();
  const name = freeName('new_tool', (candidate) => tools.some((tool) => tool.name === candidate));
  const tool = { id: newId(), name, description: '', strict: true, schema: STARTER_SCHEMA };
  editDraft({ tools: [...tools, tool] });
  reveal({ schemaId: tool.id });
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
      settings: { ...draft.settings, tool_choice },
      tools: draft.tools.map((other) => (other.id === tool.id ? { ...other, ...change } : other)),
    };
  });
}

export function removeTool({ id, name }: Tool): void {
  editWithUndo(`Removed \`${name}\`.`, (draft) => ({ ...draft, tools: draft.tools.filter((tool) => tool.id !== id) }));
}

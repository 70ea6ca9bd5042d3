import type { Draft } from '../draft/draft.ts';
import { fieldOf, type Path, toPointer } from '../json/pointer.ts';
import type { Json } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import { answerTool, isToolChoiceHeader, targetOf, toolChoiceHeader } from './columns.ts';
import { ExpectedValues } from './expected.ts';
import { expectedColumnTest, headerFor } from './headers.ts';
import { rootOf, startsWith, TOOL_PATH } from './review-answer.ts';

/** A column of expected values, with its place in a `Reviewed` and its name in `match`. A new one has the index -1. */
export type LabelColumn = { name: string; index: number; path: Path; field: string; described: Described };

function columnNamed(draft: Draft, name: string, index: number): LabelColumn | undefined {
  if (isToolChoiceHeader(name, draft))
    return { name, index, path: TOOL_PATH, field: name, described: Described.of({}) };
  const target = targetOf(name, draft);
  if ('problem' in target) return undefined;
  const tool = target.tool ?? answerTool(draft);
  const field = fieldOf(toPointer(tool === undefined ? target.path : [tool, ...target.path]));
  return { name, index, path: [...rootOf(tool), ...target.path], field, described: target.described };
}

export function labelColumns(draft: Draft): LabelColumn[] {
  const isExpected = expectedColumnTest(draft);
  return (draft.cases?.columns ?? []).flatMap(
    (name, index) => (isExpected(name) && columnNamed(draft, name, index)) || [],
  );
}

/** Undefined where no header would be read as this place, as for a field that the schema lacks. */
export function newColumn(draft: Draft, path: Path): LabelColumn | undefined {
  const name = startsWith(path, TOOL_PATH) ? toolChoiceHeader(draft) : headerFor(path.slice(1));
  const column = columnNamed(draft, name, -1);
  return column && toPointer(column.path) === toPointer(path) ? column : undefined;
}

/** A row's labels, each with the values that its cell can mean. `unread` names the columns whose cells mean none. */
export function labelsInRow(
  draft: Draft,
  row: number,
): { labels: (LabelColumn & { values: Json[] })[]; unread: string[] } {
  const filled = labelColumns(draft).filter(({ index }) => draft.cases?.rows[row]?.[index]?.trim());
  if (filled.length === 0) return { labels: [], unread: [] };
  const { values, choice } = new ExpectedValues(draft).of(row);
  const labels = filled.flatMap((column) => {
    if (column.name === choice?.column) return { ...column, values: [choice.tools] };
    const own = values.find((value) => value.column === column.name);
    return own
      ? { ...column, path: [...rootOf(own.tool ?? answerTool(draft)), ...own.path], values: own.accepted }
      : [];
  });
  return { labels, unread: filled.flatMap(({ name }) => (labels.some((label) => label.name === name) ? [] : name)) };
}

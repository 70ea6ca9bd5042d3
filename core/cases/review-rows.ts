import type { Draft } from '../draft/draft.ts';
import { type Path, toPointer, valueAt } from '../json/pointer.ts';
import { asArray, asObject, equal, getOwn, isObject, type Json, keysOf } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import { fieldAt, type Part, partsOf, type Reviewed, TOOL_PATH } from './review-answer.ts';

/** One line of a case under review. A `group` is a list or an object, whose contents follow it. */
export type ReviewRow = {
  id: string;
  kind: 'value' | 'group' | 'tools';
  path: Path;
  depth: number;
  label: string;
  described: Described;
  /** Its name in `match`. Empty for the choice of tools. */
  field: string;
  tool?: string;
  /** Within the output or the tool's arguments. */
  pointer: string;
  value: Json | undefined;
  /** What the model gave here. */
  answered: Json | undefined;
};

function rowsOfPart(part: Part, reviewed: Reviewed, answer: Reviewed): ReviewRow[] {
  const rows: ReviewRow[] = [];
  function visit(path: Path, label: string, described: Described, answered: Json | undefined, depth: number): void {
    const value = valueAt(reviewed, path);
    const isGroup = Array.isArray(value) || isObject(value) || (path === part.root && described.keys.length > 0);
    const pointer = toPointer(path.slice(part.root.length));
    const place = { id: toPointer(path), path, pointer, tool: part.tool, field: fieldAt(part, path) };
    const isUntitled = path === part.root && part.tool === undefined && isObject(value);
    if (!isUntitled)
      rows.push({ ...place, kind: isGroup ? 'group' : 'value', depth, label, described, value, answered });
    const below = isUntitled ? depth : depth + 1;
    if (Array.isArray(value)) {
      const given = asArray(answered);
      value.forEach((item, index) => {
        // After an item is added or removed, the others are no longer at their own positions.
        const own = given.length === value.length ? undefined : given.find((other) => equal(other, item));
        visit([...path, index], `Item ${index + 1}`, described.items(index), own ?? given[index], below);
      });
    } else if (isGroup)
      for (const key of new Set([...described.keys, ...keysOf(asObject(value))])) {
        const member = described.member(key);
        visit([...path, key], member.label, member.described, getOwn(asObject(answered), key), below);
      }
  }
  visit(part.root, part.tool ?? 'Answer', part.described, valueAt(answer, part.root), 0);
  return rows;
}

/** The lines of `reviewed`, each beside what the model's own `answer` has there. */
export function reviewRows(draft: Draft, reviewed: Reviewed, answer: Reviewed): ReviewRow[] {
  const choice: ReviewRow = {
    id: toPointer(TOOL_PATH),
    kind: 'tools',
    path: TOOL_PATH,
    depth: 0,
    label: 'Tools called',
    described: Described.of({ type: 'array', items: { enum: draft.tools.map(({ name }) => name) } }),
    field: '',
    pointer: '',
    value: reviewed.tool,
    answered: answer.tool,
  };
  return [
    ...(reviewed.tool === undefined ? [] : [choice]),
    ...partsOf(draft, reviewed).flatMap((part) => rowsOfPart(part, reviewed, answer)),
  ];
}

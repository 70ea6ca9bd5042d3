import { toPath } from '../../../core/json/pointer.ts';
import { type JsonNode, nearestNode } from '../../../core/json/tree.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { treeOf } from '../../state/answer-tree.ts';
import type { Tone } from '../../ui/Tone.tsx';

export type Remark = { tone: Tone; message: string };
export type Marked = { root: JsonNode | undefined; remarks: Map<JsonNode, Remark[]> };
export type Row = { node: JsonNode; name: string | number | undefined; depth: number };

const lastLeaf = (node: JsonNode): JsonNode =>
  node.children?.length ? lastLeaf(node.children.at(-1) as JsonNode) : node;

export function marked({ json, violations, notes, suspects = [], cutAt }: Answer): Marked {
  const root = treeOf(json);
  const remarks = new Map<JsonNode, Remark[]>();
  const at = (pointer: string): JsonNode | undefined => root && nearestNode(root, toPath(pointer));
  const add = (node: JsonNode | undefined, tone: Tone, message: string): void => {
    if (node) remarks.set(node, [...(remarks.get(node) ?? []), { tone, message }]);
  };
  for (const { pointer, message } of violations) add(at(pointer), 'error', message);
  for (const { pointer, message } of suspects) add(at(pointer), 'warning', message);
  for (const { pointer, message } of notes) add(at(pointer), 'hint', message);
  if (cutAt !== undefined) add(root && lastLeaf(root), 'warning', 'Cut off here.');
  return { root, remarks };
}

/** The displayed rows. A container is known by its offset, which stays the same while an answer grows. */
export function rowsOf({ root, remarks }: Marked, closed: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  const visit = (node: JsonNode, name: Row['name'], depth: number): void => {
    if (depth >= 0) rows.push({ node, name, depth });
    const { children = [] } = node;
    if (closed.has(node.start)) return;
    for (let index = 0; index < children.length; index++)
      visit(children[index] as JsonNode, children[index]?.key ?? index, depth + 1);
  };
  if (root) visit(root, undefined, root.children?.length && !remarks.has(root) ? -1 : 0);
  return rows;
}

/** The longest list of objects within three levels of the root, if there is one. */
export function tableIn(node: JsonNode | undefined, levels = 3): JsonNode | undefined {
  const children = node?.children ?? [];
  if (Array.isArray(node?.value))
    return children.length > 0 && children.every((row) => row.children && !Array.isArray(row.value)) ? node : undefined;
  const tables = levels === 0 ? [] : children.flatMap((child) => tableIn(child, levels - 1) ?? []);
  return tables.sort((a, b) => (b.children?.length ?? 0) - (a.children?.length ?? 0))[0];
}

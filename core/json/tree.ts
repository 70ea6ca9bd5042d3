import type { Path } from './pointer.ts';
import type { Json } from './value.ts';

export type Range = { start: number; end: number };

/** A value and its place in the text. Containers list their children as written, repeated keys included. */
export type JsonNode = Range & {
  value: Json;
  children: JsonNode[] | undefined;
  /** Set on the members of an object. */
  key: string | undefined;
  /** The range of the key; empty, at `start`, where there is none. */
  keyStart: number;
  keyEnd: number;
};

/** A member whose key stood before, in `earlier`, which `next` follows. */
export type Duplicate = { member: JsonNode; earlier: JsonNode; next: JsonNode; path: Path };

const WIDE = 16;
const indexes = new WeakMap<JsonNode, Map<string | undefined, JsonNode>>();

/** Of repeated keys the last counts, as it does for the API. */
export function childOf(node: JsonNode, step: string | number): JsonNode | undefined {
  const { children } = node;
  if (!children) return undefined;
  if (Array.isArray(node.value)) return children[Number(step)];
  if (children.length < WIDE) {
    for (let at = children.length - 1; at >= 0; at--) if (children[at]?.key === step) return children[at];
    return undefined;
  }
  let index = indexes.get(node);
  if (!index) {
    index = new Map(children.map((child) => [child.key, child]));
    indexes.set(node, index);
  }
  return index.get(String(step));
}

/** The node at a path, or the nearest one above it that exists. */
export function nearestNode(root: JsonNode, path: Path): JsonNode {
  let node = root;
  for (const step of path) {
    const child = childOf(node, step);
    if (!child) break;
    node = child;
  }
  return node;
}

/** The nodes that hold an offset, outermost first. A member includes its key. */
export function nodesAt(root: JsonNode, offset: number): JsonNode[] {
  const child = root.children?.find(({ keyStart, end }) => keyStart <= offset && offset <= end);
  return child ? [root, ...nodesAt(child, offset)] : [root];
}

export type Position = { line: number; column: number };

/** Turns offsets into one-based lines and columns. */
export function positionFinder(text: string): (offset: number) => Position {
  const lineStarts = [text.charCodeAt(0) === 0xfeff ? 1 : 0];
  const lines = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  for (let at = lines.indexOf('\n'); at >= 0; at = lines.indexOf('\n', at + 1)) lineStarts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - (lineStarts[low] as number), 0) + 1 };
  };
}

/** Where a range of a string's value stands in the text, in which escapes take more room. */
export function rangeInString(text: string, node: JsonNode, within: Range): Range {
  const advance = (from: number, characters: number): number => {
    let at = from;
    for (let count = 0; count < characters; count++) at += text[at] !== '\\' ? 1 : text[at + 1] === 'u' ? 6 : 2;
    return at;
  };
  const start = advance(node.start + 1, within.start);
  return { start, end: advance(start, within.end - within.start) };
}

/** What to select to show a node: all of a scalar's member, and of a container only its name or first character. */
export function nameRange({ keyStart, keyEnd, end, children }: JsonNode): Range {
  return { start: keyStart, end: children ? Math.max(keyEnd, keyStart + 1) : end };
}

import type { Parser, SyntaxNode } from '@lezer/common';
import { type Position, positionFinder } from '../../json/tree.ts';

export type Node = SyntaxNode;

const PARSE_LIMIT_MS = 10_000;

/** A text and its syntax tree. The parsers recover from errors, so there is always a tree. */
export class Source {
  readonly root: Node;
  private readonly positionOf: (offset: number) => Position;

  constructor(
    readonly text: string,
    parser: Parser,
    /** What the parser sees, of the same length. */
    parsed = text,
  ) {
    const parse = parser.startParse(parsed);
    const deadline = Date.now() + PARSE_LIMIT_MS;
    let tree = parse.advance();
    for (; !tree; tree = parse.advance()) {
      if (Date.now() > deadline) throw new Error(`parsing took over ${PARSE_LIMIT_MS / 1000} seconds.`);
    }
    this.root = tree.topNode;
    this.positionOf = positionFinder(text);
  }

  of(node: Node | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  lineOf({ from }: { from: number }): number {
    return this.positionOf(from).line;
  }
}

/** Without comments. */
export function childrenOf(node: Node | null | undefined): Node[] {
  const children: Node[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) if (!child.type.isSkipped) children.push(child);
  return children;
}

/** The nodes of these names in `node`, itself included, in the order written. An error is named `⚠`. */
export function findAll(node: Node, ...names: string[]): Node[] {
  const found: Node[] = [];
  node.cursor().iterate((inner) => {
    if (names.includes(inner.name)) found.push(inner.node);
  });
  return found;
}

/** The children of a list, grouped between its commas, without its brackets. */
export function itemsOf(children: Node[]): Node[][] {
  const items: Node[][] = [[]];
  for (const child of children) {
    if (child.name === ',') items.push([]);
    else if (!/^[()[\]{}]$/.test(child.name)) items.at(-1)?.push(child);
  }
  return items.filter((item) => item.length > 0);
}

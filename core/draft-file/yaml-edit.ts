import { stringify } from '../json/stringify.ts';
import { isScalar, type Json } from '../json/value.ts';
import { pairItems } from './pairing.ts';
import { entryText, flowOf, lineOf, literalOf, type Member, membersOf, valueText, yamlOf } from './yaml-text.ts';
import { YamlError, type YamlNode, yamlTree } from './yaml-tree.ts';

/** Unlike `equal`, this minds the order of keys, which is the order in which a model writes fields. */
export const isSame = (a: unknown, b: unknown): boolean => a === b || stringify(a) === stringify(b);

function readsAs(text: string, value: Json): boolean {
  try {
    return isSame(yamlTree(text).value, value);
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}

const isSameKind = (node: YamlNode, value: Json): boolean =>
  membersOf(value).length > 0 && Boolean(node.children?.length) && Array.isArray(node.value) === Array.isArray(value);

const pairMembers = (node: YamlNode, members: Member[]): number[] =>
  pairItems(
    membersOf(node.value),
    members,
    ([key]) => key,
    ([, value]) => stringify(value),
    ([key, value]) => (key === undefined && !isScalar(value) ? stringify(membersOf(value)[0]) : undefined),
  );

/** Changes only the words that differ in text that is wrapped over lines, so that the other lines stay as they are. */
function rewrapped(source: string, before: string, after: string): string {
  const wordsOf = (text: string): string[] => text.split(/(\s+)/);
  const [old, now] = [wordsOf(before.trim()), wordsOf(after.trim())];
  const shortest = Math.min(old.length, now.length);
  let head = 0;
  while (head < shortest - 1 && old[head] === now[head]) head++;
  head -= head % 2;
  let tail = 0;
  while (tail < shortest - head - 1 && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  tail -= tail % 2;
  const [, open = '', body = '', close = ''] = /^(>.*\n\s*|["']?)([\s\S]*?)(["']?\s*)$/.exec(source) ?? [];
  const written = wordsOf(body);
  written.splice(head, old.length - head - tail, now.slice(head, now.length - tail).join(''));
  return open + written.join('') + close;
}

class Editor {
  /** With `isCautious`, aliases are written out and changed values go on one line, which no neighbour can disturb. */
  constructor(
    private readonly text: string,
    private readonly isCautious: boolean,
    private readonly root: YamlNode,
  ) {}

  private lineStart = (offset: number): number => (offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1);

  private lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  private isKept(node: YamlNode, value: Json): boolean {
    const hasAlias = ({ style, children }: YamlNode): boolean =>
      style === 'alias' || style === 'merged' || Boolean(children?.some(hasAlias));
    return isSame(node.value, value) && !(this.isCautious && hasAlias(node));
  }

  private keyText(node: YamlNode, key: string, isInFlow: boolean): string {
    return key === node.key ? this.text.slice(node.keyStart, node.keyEnd) : lineOf(key, isInFlow);
  }

  private flow(node: YamlNode, value: Json, isInFlow: boolean): string {
    const { text } = this;
    if (this.isKept(node, value)) return text.slice(node.start, node.end);
    if (node.style !== 'flow' || !isSameKind(node, value)) return flowOf(value, isInFlow, node.style);
    const children = node.children ?? [];
    const members = membersOf(value);
    const gapBefore = (index: number): string => text.slice(children[index - 1]?.end, children[index]?.keyStart);
    const opening = text.slice(node.start, children[0]?.keyStart);
    const usualGap = `,${/\n *$/.exec(children.length > 1 ? gapBefore(1) : opening)?.[0] ?? ' '}`;
    const parts = pairMembers(node, members).map((old, index) => {
      const [key, member] = members[index] as Member;
      const child = children[old];
      const gap = index === 0 ? opening : old > 0 ? gapBefore(old) : usualGap;
      if (!child) return `${gap}${key === undefined ? '' : `${lineOf(key, true)}: `}${flowOf(member)}`;
      const head = key === undefined ? '' : this.keyText(child, key, true) + text.slice(child.keyEnd, child.start);
      return gap + head + this.flow(child, member, true);
    });
    return parts.join('') + text.slice(children.at(-1)?.end, node.end);
  }

  /** From after an entry's colon or dash, at `from`, to the end of its last line. */
  private value(node: YamlNode, value: Json, from: number, indent: number): string {
    const { text } = this;
    const end = this.lineEnd(node.end);
    if (this.isKept(node, value)) return text.slice(from, end);
    if (node.style === 'block' && isSameKind(node, value)) return this.block(node, value, from);
    const source = text.slice(node.start, node.end);
    const isBlockText = node.style.startsWith('BLOCK');
    const lead = node.start === node.end ? ' ' : text.slice(from, node.start);
    const comment = isBlockText
      ? (/^\S*( +#.*)/.exec(source)?.[1] ?? '')
      : node.style === 'block' || node.style === 'merged'
        ? ''
        : text.slice(node.end, end).replace(/^#/, ' #');
    const withComment = (written: string): string => written.replace(/$/m, () => comment);
    if (typeof value === 'string' && typeof node.value === 'string' && source.includes('\n') && !this.isCautious) {
      const wrapped = node.style === 'BLOCK_LITERAL' ? undefined : rewrapped(source, node.value, value);
      if (wrapped && readsAs(`${' '.repeat(indent)}- ${wrapped}\n`, [value]))
        return lead + wrapped + text.slice(node.end, end);
      const literal = isBlockText && literalOf(value, /\n( +)\S/.exec(source)?.[1]?.length ?? indent + 2);
      if (literal) return lead + withComment(literal);
    }
    const isOneLine = isScalar(value) && !(typeof value === 'string' && value.includes('\n'));
    if ((node.style === 'flow' && !isScalar(value) && node.children?.length) || (isOneLine && !node.children))
      return lead + this.flow(node, value, false) + comment;
    return withComment(this.isCautious ? ` ${flowOf(value)}` : valueText(value, indent, node.key === undefined));
  }

  /** Each entry moves, stays or goes together with the comments and blank lines above it. */
  private block(node: YamlNode, value: Json, from: number): string {
    const { text } = this;
    const children = node.children ?? [];
    const startOf = (child: YamlNode | undefined): number => child?.dash ?? child?.keyStart ?? 0;
    const first = startOf(children[0]);
    const indent = first - this.lineStart(first);
    const margin = ' '.repeat(indent);
    const members = membersOf(value);
    const entries = pairMembers(node, members).map((old, index) => {
      const [key, member] = members[index] as Member;
      const child = children[old];
      if (!child) return entryText([key, member], indent);
      const previous = children[old - 1];
      const above = previous ? text.slice(this.lineEnd(previous.end) + 1, startOf(child)) : margin;
      const after = key === undefined ? startOf(child) + 1 : text.indexOf(':', child.keyEnd) + 1;
      const head = key === undefined ? '-' : this.keyText(child, key, false) + text.slice(child.keyEnd, after);
      return above + head + this.value(child, member, after, indent);
    });
    return text.slice(from, first) + entries.join('\n').trimStart();
  }

  edit(value: Json): string {
    const { root, text } = this;
    return root.style === 'block'
      ? this.block(root, value, 0) + text.slice(this.lineEnd(root.end))
      : text.slice(0, root.start) + this.flow(root, value, true) + text.slice(root.end);
  }
}

/**
 * A YAML document changed to hold `value`, with all else as it was typed. The library's own printer would reformat
 * lines that did not change. Each result is read back, so that an unusual layout can cost formatting and never content.
 */
export function editYaml(text: string, value: Json): string {
  const root = yamlTree(text);
  if (isSame(root.value, value)) return text;
  for (const isCautious of [false, true]) {
    const edited = new Editor(text, isCautious, root).edit(value);
    if (readsAs(edited, value)) return edited;
  }
  return yamlOf(value);
}

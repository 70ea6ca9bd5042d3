import { isAlias, isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import { jsonNumber } from '../import/json.ts';
import { MAX_PARSED_DEPTH } from '../json/parse.ts';
import type { JsonNode } from '../json/tree.ts';
import { isObject, type Json, numberFrom, objectFrom } from '../json/value.ts';

/** A YAML value as JSON, with its place. `style` is `block`, `flow`, `alias`, `merged` or the type of a scalar. */
export type YamlNode = Omit<JsonNode, 'children'> & {
  children: YamlNode[] | undefined;
  style: string;
  /** Where the dash of a list's item is. */
  dash?: number;
};

export class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Aliases of aliases multiply. */
const MAX_ALIASED_VALUES = 500_000;
const QUOTE_BRACES = 'YAML reads text that starts with `{` as a mapping. Put it in quotation marks.';

/** Reads one document, whose lines end in LF. Numbers stay exact and keys keep their order. */
export function yamlTree(text: string): YamlNode {
  const document = parseDocument(text, { prettyErrors: false, keepSourceTokens: true, uniqueKeys: false });
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (error) {
    const line = text.slice(text.lastIndexOf('\n', error.pos[0]) + 1, error.pos[0]);
    throw new YamlError(
      /: +\{\{/.test(line) ? QUOTE_BRACES : `This is not valid YAML. ${error.message}.`,
      error.pos[0],
    );
  }
  const anchors = new Map<string, { node: YamlNode; size: number }>();
  let count = 0;

  function members(source: ParsedNode, depth: number): YamlNode[] {
    const byKey = new Map<string | undefined, YamlNode>();
    const own = new Set<string>();
    for (const { key, value } of isMap<ParsedNode, ParsedNode | null>(source) ? source.items : []) {
      if (!isScalar(key)) throw new YamlError(QUOTE_BRACES, source.range[0]);
      const [keyStart, keyEnd] = key.range;
      const name = key.source;
      if (own.has(name)) throw new YamlError(`The key \`${name}\` is there twice.`, keyStart);
      own.add(name);
      const child = convert(value, keyEnd, depth + 1);
      if (name !== '<<' || key.type !== 'PLAIN') byKey.set(name, { ...child, key: name, keyStart, keyEnd });
      else
        for (const merged of Array.isArray(child.value) ? (child.children ?? []) : [child]) {
          if (!isObject(merged.value)) throw new YamlError('Only a mapping can be merged.', keyStart);
          for (const member of merged.children ?? []) if (!byKey.has(member.key)) byKey.set(member.key, member);
        }
    }
    return [...byKey.values()];
  }

  function convert(source: ParsedNode | null, at: number, depth: number): YamlNode {
    const [start, end] = source?.range ?? [at, at];
    if (depth > MAX_PARSED_DEPTH) throw new YamlError('This is nested too deeply.', start);
    const place = { start, end, key: undefined, keyStart: start, keyEnd: start, dash: undefined };
    const before = count++;
    if (isAlias(source)) {
      const anchor = anchors.get(source.source);
      if (!anchor) throw new YamlError(`No finished value above has the anchor \`&${source.source}\`.`, start);
      count += anchor.size;
      if (count > text.length + MAX_ALIASED_VALUES) throw new YamlError('The aliases repeat too much.', start);
      return { ...anchor.node, ...place, style: 'alias' };
    }
    let node: YamlNode;
    if (isMap(source) || isSeq(source)) {
      const token = source.srcToken;
      const dashes =
        token?.type === 'block-seq'
          ? token.items.flatMap((item) => item.start.filter(({ type }) => type === 'seq-item-ind'))
          : [];
      const children = isSeq<ParsedNode>(source)
        ? source.items.map((item, index) => ({ ...convert(item, start, depth + 1), dash: dashes[index]?.offset }))
        : members(source, depth);
      const value = isSeq(source)
        ? children.map((child) => child.value)
        : objectFrom(children.map((child) => [child.key ?? '', child.value]));
      const isMerged =
        isMap(source) && source.items.some(({ key }) => isScalar(key) && key.source === '<<' && key.type === 'PLAIN');
      const style = isMerged ? 'merged' : source.flow ? 'flow' : 'block';
      const last = source.flow || isMerged ? end : (children.at(-1)?.end ?? end);
      node = { ...place, end: start + text.slice(start, last).replace(/\n+$/, '').length, value, children, style };
    } else {
      const scalar = isScalar(source) ? source : undefined;
      let value = (scalar?.value ?? null) as Json;
      if (typeof value === 'number') {
        const digits = jsonNumber(scalar?.source ?? '');
        if (!digits) throw new YamlError(`JSON has no number \`${scalar?.source}\`.`, start);
        value = numberFrom(digits);
      } else if (typeof value === 'object' && value !== null) value = scalar?.source ?? '';
      const last = text[end - 1] === '\n' && end > start ? end - 1 : end;
      node = { ...place, end: last, value, children: undefined, style: scalar?.type ?? 'PLAIN' };
    }
    if (source?.anchor) anchors.set(source.anchor, { node, size: count - before });
    return node;
  }
  return convert(document.contents, 0, 0);
}

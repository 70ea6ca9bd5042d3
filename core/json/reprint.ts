import { stringify } from './stringify.ts';
import type { JsonNode } from './tree.ts';
import { equal, isObject, isScalar, type Json, type JsonObject, keysOf } from './value.ts';

const marginAfter = (gap: string): string => gap.slice(gap.lastIndexOf('\n') + 1);

/** Each container's node, and the margin of the line on which it starts. */
function layoutOf(text: string, root: JsonNode): { origins: Map<Json, JsonNode>; margins: Map<JsonNode, string> } {
  const origins = new Map<Json, JsonNode>();
  const margins = new Map<JsonNode, string>();
  const visit = (node: JsonNode, margin: string): void => {
    if (!node.children) return;
    origins.set(node.value, node);
    margins.set(node, margin);
    let current = margin;
    let at = node.start + 1;
    for (const child of node.children) {
      const gap = text.slice(at, child.keyStart);
      if (gap.includes('\n')) current = marginAfter(gap);
      visit(child, current);
      at = child.end;
    }
  };
  visit(root, '');
  return { origins, margins };
}

/**
 * The text of a parsed tree whose values have since been changed in place. What did not change keeps its formatting,
 * also where it moved, and what is new follows its neighbours.
 */
export function reprint(text: string, root: JsonNode, value: Json): string {
  const { origins, margins } = layoutOf(text, root);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = /\n([ \t]+)\S/.exec(text)?.[1] ?? '  ';
  const isSpaced = /":\s/.test(text) || !text.includes('":');

  /** `before` stood in this place, and `to` is the margin of the line on which the value now stands. */
  function print(current: Json, before: JsonNode | undefined, to: string, inline: boolean): string {
    if (isScalar(current))
      return before && equal(before.value, current) ? text.slice(before.start, before.end) : stringify(current);
    const node = origins.get(current) ?? (Array.isArray(before?.value) === Array.isArray(current) ? before : undefined);
    const old = node?.children ?? [];
    const [first, second] = old;
    const keys = isObject(current) ? keysOf(current) : undefined;
    const values = keys ? keys.map((key) => (current as JsonObject)[key] as Json) : (current as Json[]);
    const [open, close] = keys ? '{}' : '[]';
    if (values.length === 0) return node?.children?.length === 0 ? text.slice(node.start, node.end) : `${open}${close}`;

    const from = (node && margins.get(node)) ?? to;
    const shift = (gap: string): string => (from === to ? gap : gap.replaceAll(`\n${from}`, `\n${to}`));
    const fits = inline || (!keys && values.every(isScalar));
    const lead = node && first ? shift(text.slice(node.start + 1, first.keyStart)) : fits ? '' : newline + to + indent;
    const tail = node && first ? shift(text.slice(old.at(-1)?.end, node.end - 1)) : fits ? '' : newline + to;
    const broken = lead.includes('\n');
    const comma =
      first && second ? shift(text.slice(first.end, second.keyStart)) : `,${broken ? lead : isSpaced ? ' ' : ''}`;
    const colon = first ? text.slice(first.keyEnd, first.start) : isSpaced ? ': ' : ':';

    // A repeated key keeps all its members, so that no fix drops one unasked.
    const places = new Map<string | undefined, number[]>();
    if (keys) for (const [index, { key }] of old.entries()) places.set(key, [...(places.get(key) ?? []), index]);
    const sameKeys =
      keys && keys.length === places.size && [...places.keys()].every((key, index) => key === keys[index]);
    const order: [place: number | undefined, key: string | undefined][] = !keys
      ? values.map((_, index) => [index < old.length ? index : undefined, undefined])
      : sameKeys
        ? old.map(({ key }, index) => [index, key])
        : keys.flatMap((key) =>
            (places.get(key) ?? [undefined]).map((place): [number | undefined, string] => [place, key]),
          );

    let out = `${open}${lead}`;
    let margin = broken ? marginAfter(lead) : to;
    order.forEach(([place, key], index) => {
      const member = place === undefined ? undefined : old[place];
      if (index > 0) {
        const previous = place !== undefined && order[index - 1]?.[0] === place - 1 ? old[place - 1] : undefined;
        const gap = member && previous ? shift(text.slice(previous.end, member.keyStart)) : comma;
        if (gap.includes('\n')) margin = marginAfter(gap);
        out += gap;
      }
      if (key !== undefined) out += member ? text.slice(member.keyStart, member.start) : JSON.stringify(key) + colon;
      const isShadowed = member && key !== undefined && places.get(key)?.at(-1) !== place;
      const child = key === undefined ? values[index] : (current as JsonObject)[key];
      out += isShadowed ? text.slice(member.start, member.end) : print(child as Json, member, margin, !broken);
    });
    return `${out}${tail}${close}`;
  }

  const isOneLine = !text.slice(root.start, root.end).includes('\n') && Boolean(root.children?.length);
  return text.slice(0, root.start) + print(value, root, '', isOneLine) + text.slice(root.end);
}

import { parseJson } from '../../core/json/parse.ts';
import type { JsonNode } from '../../core/json/tree.ts';

let last: { json: string; root: JsonNode | undefined } | undefined;

/** The views of one answer share a parse, as a long one is costly. */
export function treeOf(json: string): JsonNode | undefined {
  if (last?.json !== json) last = { json, root: parseJson(json).root };
  return last.root;
}

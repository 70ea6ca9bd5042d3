import { childPointer, type Path, toPointer } from '../json/pointer.ts';
import { childOf, type JsonNode, nearestNode, positionFinder, type Range, rangeInString } from '../json/tree.ts';
import type { Site } from '../schema/walk.ts';
import type { SchemaDocument } from './document.ts';
import type { Finding, RawFinding } from './rule.ts';

function apiPrefix({ usage }: SchemaDocument, api: string): string {
  const tool = `tools.${usage.path[1] ?? 0}.custom`;
  if (usage.use === 'output') return 'output_config.format.schema: ';
  return api.startsWith('input_schema') ? `${tool}.` : `${tool}: `;
}

/** Messages about the request's totals name no schema. */
const ABOUT_TOTALS = /^(?:Schemas contains|Schema is too complex|Too many strict)/;

/** `base` is the path at which the finding's schema sits in what was checked. */
export function toFinding({ rule, details, document }: RawFinding, base: Path = document?.usage.path ?? []): Finding {
  const { site, at, api, fix } = details;
  const pointer = (base.length === 0 ? '' : toPointer(base)) + (site?.pointer ?? '');
  const finding: Finding = {
    rule: rule.name,
    severity: details.severity ?? rule.severity,
    pointer: at ? at.reduce<string>(childPointer, pointer) : pointer,
    message: details.message,
    evidence: details.evidence ?? rule.evidence,
  };
  if (api) finding.apiMessage = document && !ABOUT_TOTALS.test(api) ? apiPrefix(document, api) + api : api;
  if (fix) finding.fix = { title: fix.title, safe: fix.safe };
  if (fix?.renames && finding.fix) finding.fix.renames = true;
  if (fix?.location && finding.fix) finding.fix.location = fix.location;
  return finding;
}

/** Makes findings that carry their place in a text. */
export function locator(text: string, root: JsonNode | undefined): (raw: RawFinding, base?: Path) => Finding {
  const nodes = new Map<Site, JsonNode>();
  let positionOf: ReturnType<typeof positionFinder> | undefined;

  function nodeOf(site: Site | undefined, top: JsonNode): JsonNode {
    if (!site?.parent) return top;
    let node = nodes.get(site);
    if (!node) {
      const parent = nodeOf(site.parent, top);
      const holder = childOf(parent, site.keyword ?? '') ?? parent;
      node = (site.name !== undefined && childOf(holder, site.name)) || holder;
      nodes.set(site, node);
    }
    return node;
  }

  function rangeOf({ details: { site, at, mark, range } }: RawFinding, base: Path): Range {
    if (range || !root) return range ?? { start: 0, end: 0 };
    const holder = nodeOf(site, nearestNode(root, base));
    const node = at ? nearestNode(holder, at) : holder;
    if (typeof mark === 'object') return rangeInString(text, node, mark);
    if (mark !== 'key' && !node.children?.length) return { start: mark ? node.start : node.keyStart, end: node.end };
    // A whole container would bury the findings inside it, so its name or its first member stands for it.
    const named = node.key === undefined ? (childOf(node, 'type') ?? node.children?.[0] ?? node) : node;
    return { start: named.keyStart, end: named.keyEnd > named.keyStart ? named.keyEnd : named.start + 1 };
  }

  return (raw, base = raw.document?.usage.path ?? []) => {
    const finding = toFinding(raw, base);
    finding.range = rangeOf(raw, base);
    positionOf ??= positionFinder(text);
    const { line, column } = positionOf(finding.range.start);
    finding.line = line;
    finding.column = column;
    return finding;
  };
}

export const inTextOrder = (a: Finding, b: Finding): number => (a.range?.start ?? 0) - (b.range?.start ?? 0);

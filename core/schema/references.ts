import { decodeFragment, toPath } from '../json/pointer.ts';
import type { Site } from './walk.ts';

export type ReferenceGraph = {
  /** For each `$ref` that names a whole definition of the root, which is all the API follows, that definition. */
  targets: Map<Site, Site>;
  /** The references that close a circle, each with the names around it. */
  circles: { site: Site; names: string[] }[];
  /** How many times each definition stands in the schema once references are followed. */
  uses: Map<Site | undefined, number>;
};

const MAX_CIRCLE_NAMED_LENGTH = 8;
const MAX_USES = 1e6;

export function referencePath(reference: string): string[] {
  return reference.startsWith('#/') ? toPath(decodeFragment(reference.slice(1))) : [];
}

export function referenceGraph(sites: Site[]): ReferenceGraph {
  const definitions = sites[0]?.children.filter((site) => site.isDefinition) ?? [];
  const targets = new Map<Site, Site>();
  const circles: ReferenceGraph['circles'] = [];
  const uses = new Map<Site | undefined, number>().set(undefined, 1);
  if (definitions.length === 0) return { targets, circles, uses };
  const byPointer = new Map(definitions.map((site) => [`#${site.pointer}`, site]));
  const outgoing = new Map<Site | undefined, Site[]>([undefined, ...definitions].map((owner) => [owner, []]));
  for (const site of sites) {
    const { reference } = site;
    if (typeof reference !== 'string' || !site.enforced) continue;
    const target = byPointer.get(reference) ?? byPointer.get(decodeFragment(reference));
    if (!target) continue;
    targets.set(site, target);
    outgoing.get(site.definition)?.push(site);
  }

  // An explicit stack, because a chain of definitions can be far longer than the call stack.
  const finished = new Set<Site | undefined>();
  const depths = new Map<Site | undefined, number>();
  for (const start of outgoing.keys()) {
    if (finished.has(start)) continue;
    const stack = [{ owner: start, next: 0 }];
    depths.set(start, 0);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const site = outgoing.get(top.owner)?.[top.next++];
      if (!site) {
        finished.add(top.owner);
        stack.pop();
        continue;
      }
      const target = targets.get(site);
      if (finished.has(target)) continue;
      const depth = depths.get(target);
      if (depth === undefined) depths.set(target, stack.push({ owner: target, next: 0 }) - 1);
      else {
        const around = stack.slice(depth, depth + MAX_CIRCLE_NAMED_LENGTH).map(({ owner }) => String(owner?.name));
        circles.push({ site, names: [...around, String(target?.name)] });
      }
    }
  }

  const closing = new Set(circles.map(({ site }) => site));
  for (const owner of [...finished].reverse()) {
    for (const site of outgoing.get(owner) ?? []) {
      const target = targets.get(site);
      if (!closing.has(site)) uses.set(target, Math.min((uses.get(target) ?? 0) + (uses.get(owner) ?? 0), MAX_USES));
    }
  }
  return { targets, circles, uses };
}

import { posix } from 'node:path';

/** Lowest first. The folders of one layer may import each other, as long as they form no circle. */
const CORE = [
  ['json', 'limits.ts', 'loopback.ts', 'wording.ts'],
  ['api', 'pattern', 'spellings'],
  ['schema'],
  ['rules', 'fields', 'language'],
  ['adapt'],
  ['draft'],
  ['folder', 'reply', 'run'],
  ['cases', 'checks', 'culprit', 'examples', 'export', 'import', 'pdf', 'report', 'setup', 'snapshot', 'sources'],
  ['draft-file'],
  ['index.ts'],
];
const WEB = [['ui', 'platform'], ['state'], ['features'], ['app', 'viewer']];
const LAYERS: Record<string, string[][]> = { core: CORE, web: WEB };

const RELATIVE_IMPORT = /(?:\bfrom |\bimport[ (]|\bnew URL\()'(\.{1,2}\/[^']+)'/g;

type Folder = { tree: string; name: string; layer: number };

function folderOf(file: string): Folder {
  const [tree = '', top = '', feature] = file.split('/');
  const name = top === 'features' ? `${tree}/${top}/${feature}` : `${tree}/${top}`;
  return { tree, name, layer: LAYERS[tree]?.findIndex((folders) => folders.includes(top)) ?? 0 };
}

function findCircle(imports: Map<string, Set<string>>): string[] | undefined {
  const cleared = new Set<string>();
  const visit = (name: string, path: string[]): string[] | undefined => {
    if (path.includes(name)) return [...path.slice(path.indexOf(name)), name];
    for (const next of cleared.has(name) ? [] : (imports.get(name) ?? [])) {
      const circle = visit(next, [...path, name]);
      if (circle) return circle;
    }
    cleared.add(name);
    return undefined;
  };
  return [...imports.keys()].map((name) => visit(name, [])).find(Boolean);
}

/** What breaks the layers among these source files, which are given by their paths from the repository's root. */
export function layerErrors(sources: Map<string, string>): string[] {
  const errors: string[] = [];
  const withinLayers = new Map<string, Set<string>>();
  for (const [file, text] of sources) {
    const from = folderOf(file);
    if (from.layer < 0) errors.push(`${file} is in no layer. Add its folder to scripts/layers.ts.`);
    for (const [, specifier = ''] of text.matchAll(RELATIVE_IMPORT)) {
      const target = posix.join(posix.dirname(file), specifier);
      const to = folderOf(target);
      if (!/\.(?:tsx?|css)$/.test(target) || to.name === from.name) continue;
      if (to.tree === from.tree ? to.layer > from.layer : to.tree !== 'core')
        errors.push(`${file} imports ${target}, which is not below it.`);
      else if (to.tree === from.tree && to.layer === from.layer && from.tree in LAYERS)
        withinLayers.set(from.name, (withinLayers.get(from.name) ?? new Set<string>()).add(to.name));
    }
  }
  const circle = findCircle(withinLayers);
  return circle ? [...errors, `These folders import each other in a circle: ${circle.join(' -> ')}`] : errors;
}

import { childPointer, decodeFragment, toPath, valueAt } from '../json/pointer.ts';
import { asObject, asString, getOwn, isObject, type Json, type JsonObject } from '../json/value.ts';

export type Dialect = 4 | 6 | 7 | 2019 | 2020;
/** `pointer` leads from the root to the schema, and is the same however the reference was spelled. */
export type Resolved = { schema: Json; pointer: string };
/** `keyword` is the one that holds the reference, and `$ref` unless given. */
export type Resolver = (ref: string, from: JsonObject, keyword?: string) => Resolved | undefined;

type Index = { targets: Map<string, Resolved>; bases: Map<Json, string> };
type IdReader = (schema: JsonObject) => string | undefined;

/** Relative ids need some absolute address to be resolved against. */
const DEFAULT_BASE = 'https://schema.invalid/unnamed-root';
const PLAIN_REFERENCE = /^#\/(\$defs|definitions)\/([^/~%]+)$/;
const DATA_KEYWORDS = new Set(['enum', 'const', 'default', 'examples', 'example', 'required']);
const MAP_KEYWORDS = new Set([
  'properties',
  'patternProperties',
  'definitions',
  '$defs',
  'dependencies',
  'dependentSchemas',
]);

/** The draft that `$schema` names, if it names one. Drafts before 04 count as 04. */
function declaredDialect(root: Json): Dialect | undefined {
  const found = /draft[-/](0\d|2019|2020)/.exec(asString(asObject(root).$schema) ?? '');
  if (!found) return undefined;
  const number = Number(found[1]);
  return number < 6 ? 4 : number === 8 || number === 9 ? 2019 : (number as Dialect);
}

export function dialectOf(root: Json): Dialect {
  return declaredDialect(root) ?? 2020;
}

function idReader(dialect: Dialect | undefined): IdReader {
  if (dialect === undefined) return (schema) => asString(schema.$id) ?? asString(schema.id);
  return dialect === 4 ? (schema) => asString(schema.id) : (schema) => asString(schema.$id);
}

function locate(reference: string, base: string): { address: string; fragment: string } {
  const hash = reference.indexOf('#');
  const path = hash < 0 ? reference : reference.slice(0, hash);
  const fragment = hash < 0 ? '' : reference.slice(hash + 1);
  try {
    return { address: path ? new URL(path, base).href : base, fragment };
  } catch {
    return { address: path, fragment };
  }
}

/** May also say yes for an `id` in an example, which only costs building the index. */
function hasNestedBase(root: Json, idOf: IdReader): boolean {
  const pending = [root];
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    const id = value !== root && isObject(value) && idOf(value);
    if (id && !id.startsWith('#')) return true;
    for (const key in value as JsonObject) {
      const child = (value as JsonObject)[key];
      if (typeof child === 'object') pending.push(child);
    }
  }
  return false;
}

function buildIndex(root: Json, idOf: IdReader, dialect: Dialect): Index {
  const index: Index = { targets: new Map([[DEFAULT_BASE, { schema: root, pointer: '' }]]), bases: new Map() };
  // Breadth first, so that of two equal ids the outer one wins.
  const pending = [{ schema: root, pointer: '', base: DEFAULT_BASE }];
  for (const { schema, pointer, base: outerBase } of pending) {
    if (!isObject(schema) || index.bases.has(schema)) continue;
    const register = (name: string): void => {
      if (!index.targets.has(name)) index.targets.set(name, { schema, pointer });
    };
    const id = idOf(schema);
    const { address, fragment } = locate(id ?? '', outerBase);
    if (id) register(fragment && pointer ? `${address}#${decodeFragment(fragment)}` : address);
    const base = dialect <= 7 && pointer && schema.$ref !== undefined ? outerBase : address;
    index.bases.set(schema, base);
    for (const anchor of [decodeFragment(fragment), schema.$anchor, schema.$dynamicAnchor]) {
      if (anchor && typeof anchor === 'string') register(`${base}#${anchor}`);
    }
    for (const keyword of Object.keys(schema)) {
      const value = schema[keyword];
      if (typeof value !== 'object' || value === null || DATA_KEYWORDS.has(keyword)) continue;
      const place = childPointer(pointer, keyword);
      if (Array.isArray(value) || MAP_KEYWORDS.has(keyword)) {
        for (const [key, child] of Object.entries(value)) {
          pending.push({ schema: child, pointer: childPointer(place, key), base });
        }
      } else pending.push({ schema: value, pointer: place, base });
    }
  }
  return index;
}

function follow(start: Resolved | undefined, pointer: string): Resolved | undefined {
  if (!start || (pointer && !pointer.startsWith('/'))) return undefined;
  const path = toPath(pointer);
  const schema = valueAt(start.schema, path);
  if (!isObject(schema) && typeof schema !== 'boolean') return undefined;
  return { schema, pointer: path.reduce<string>(childPointer, start.pointer) };
}

function lookUp({ targets }: Index, ref: string, base: string): Resolved | undefined {
  const { address, fragment } = locate(ref, base);
  const resource = targets.get(address);
  const decoded = decodeFragment(fragment);
  return follow(resource, decoded) ?? targets.get(`${address}#${decoded}`) ?? follow(resource, fragment);
}

/** How many schemas declare each dynamic anchor. `$recursiveAnchor` counts under `true`. */
function countAnchors({ bases }: Index): Map<Json, number> {
  const counts = new Map<Json, number>();
  for (const schema of bases.keys()) {
    const { $dynamicAnchor, $recursiveAnchor } = asObject(schema);
    for (const anchor of [$dynamicAnchor, $recursiveAnchor])
      if (anchor) counts.set(anchor, (counts.get(anchor) ?? 0) + 1);
  }
  return counts;
}

/** Why a dynamic reference that names something still has no target. */
export const ambiguousReference = (ref: string): string =>
  `\`${ref}\` can mean several schemas, depending on the path that leads to it, and Formwork follows only a fixed target. Use \`$ref\`.`;

/**
 * Resolves references within `root`, and never fetches. `from` is the object of `root` that holds the reference.
 * A dynamic reference goes to the outermost resource on the path that has its anchor. That is the same for every path
 * if the root has the anchor or only one schema does; otherwise it resolves to nothing.
 * A caller that has walked the document and seen no id below the root saves a search by turning `mayHaveIds` off.
 */
export function createResolver(root: Json, mayHaveIds = true): Resolver {
  const idOf = idReader(declaredDialect(root));
  const whole: Resolved = { schema: root, pointer: '' };
  let nested: boolean | undefined;
  let index: Index | undefined;
  let anchors: Map<Json, number> | undefined;
  const resolve = (ref: string, from: JsonObject): Resolved | undefined => {
    nested ??= mayHaveIds && hasNestedBase(root, idOf);
    // Nearly every reference names a definition of the root, which is quicker to look up than a pointer.
    const [, holder = '', name = ''] = (!nested && PLAIN_REFERENCE.exec(ref)) || [];
    const definition = holder && getOwn(asObject(asObject(root)[holder]), name);
    if (isObject(definition)) return { schema: definition, pointer: ref.slice(1) };
    const direct = !nested && ref.startsWith('#') && follow(whole, decodeFragment(ref.slice(1)));
    if (direct) return direct;
    index ??= buildIndex(root, idOf, dialectOf(root));
    const rootBase = index.bases.get(root) ?? DEFAULT_BASE;
    // Generators often give every property an id, while their references still mean the root.
    return lookUp(index, ref, index.bases.get(from) ?? rootBase) ?? lookUp(index, ref, rootBase);
  };
  return (ref, from, keyword = '$ref') => {
    const target = resolve(ref, from);
    if (keyword === '$ref') return target;
    const name = decodeFragment(locate(ref, DEFAULT_BASE).fragment);
    const [anchorKeyword, anchor] = keyword === '$recursiveRef' ? ['$recursiveAnchor', true] : ['$dynamicAnchor', name];
    const isAnchor = (found: Resolved | undefined): boolean => asObject(found?.schema)[anchorKeyword] === anchor;
    if (!isAnchor(target)) return target;
    const outermost = resolve(`#${name}`, asObject(root));
    if (isAnchor(outermost)) return outermost;
    index ??= buildIndex(root, idOf, dialectOf(root));
    anchors ??= countAnchors(index);
    return (anchors.get(anchor) ?? 0) > 1 ? undefined : target;
  };
}

import { type Path, toPath, toPointer, valueAt } from '../json/pointer.ts';
import { type JsonNode, nearestNode } from '../json/tree.ts';
import { asArray, asObject, clone, isObject, type Json, type JsonObject, keysOf, setOwn } from '../json/value.ts';
import { referencePath } from '../schema/references.ts';
import { closedObject, freeName, renameKey } from '../schema/rewrites.ts';
import { walk } from '../schema/walk.ts';
import { tagBranches } from './discriminator.ts';
import type { FoundSchema, Linked, Split } from './found.ts';
import { noteOn } from './notes.ts';

type Component = { name: string; path: Path };

/** The schemas that operations write out in place. */
function inOperations(api: JsonObject): Component[] {
  const under = (path: Path): Path[] => keysOf(asObject(valueAt(api, path))).map((key) => [...path, key]);
  const swaggerBody = (operation: Path): Path | undefined => {
    const index = asArray(valueAt(api, [...operation, 'parameters'])).findIndex((each) => asObject(each).in === 'body');
    return index < 0 ? undefined : [...operation, 'parameters', index];
  };
  return under(['paths'])
    .flatMap(under)
    .flatMap((operation) => [
      swaggerBody(operation) ?? [...operation, 'requestBody'],
      ...under([...operation, 'responses']),
    ])
    .flatMap((body) => {
      const [, route, method, part, status] = body;
      const media = under([...body, 'content']).find((path) => String(path.at(-1)).includes('json'));
      const path = [...(media ?? body), 'schema'];
      const schema = valueAt(api, path);
      const name = `${String(method).toUpperCase()} ${route} ${part === 'responses' ? `response ${status}` : 'request'}`;
      return isObject(schema) && schema.$ref === undefined ? [{ name, path }] : [];
    });
}

/** The component that a reference leads to or into, and the steps from the document's root. */
function targetOf(home: Path, reference: string): { target: Path; steps: Path } {
  // Components that were pasted without their document still refer to their places in it.
  const steps = referencePath(reference).slice(home.length === 0 && reference.includes('/schemas/') ? 2 : 0);
  const isAtHome = toPointer(steps).startsWith(`${toPointer(home)}/`);
  return { target: steps.slice(0, isAtHome ? home.length + 1 : undefined), steps };
}

type Extracted = { schema: Json; notes: string[]; unread: string[]; origins: Map<string, Path> };

/** A copy of a schema with all that it refers to under `$defs`, and for each definition the path it came from. */
function extract(api: JsonObject, home: Path, original: Json): Extracted {
  const schema = clone(original);
  const definitions = { ...asObject(asObject(schema).$defs) };
  const names = new Map<string, string>();
  const origins = new Map<string, Path>();
  const unknown: string[] = [];
  const tagged: string[] = [];
  const follow = (reference: string): Json | undefined => valueAt(api, targetOf(home, reference).steps);
  const pending: Json[] = [schema];
  for (const part of pending) {
    for (const { schema: holder } of walk(part)) {
      // Swagger 2 has no `nullable`, and its tools use an extension.
      if ('x-nullable' in holder && holder.nullable === undefined) renameKey(holder, 'x-nullable', 'nullable');
      for (const name of tagBranches(holder, follow)) tagged.push(name);
      if (typeof holder.$ref !== 'string') continue;
      const { target, steps } = targetOf(home, holder.$ref);
      const value = target.length > 0 ? valueAt(api, target) : undefined;
      if (value === undefined) {
        if (valueAt(schema, steps) === undefined || steps.length === 0) unknown.push(holder.$ref);
        continue;
      }
      let name = names.get(toPointer(target));
      if (name === undefined) {
        name = freeName(String(target.at(-1)).replace(/[^\w.-]/g, '_'), (taken) => Object.hasOwn(definitions, taken));
        const copy = clone(value);
        names.set(toPointer(target), name);
        origins.set(name, target);
        setOwn(definitions, name, copy);
        pending.push(copy);
      }
      holder.$ref = `#${toPointer(['$defs', name, ...steps.slice(target.length)])}`;
    }
  }
  if (origins.size > 0 && isObject(schema)) schema.$defs = definitions;
  const unread = noteOn('These references lead outside the text, and stay as they are', unknown);
  const notes = [
    ...noteOn('The components that it refers to are under `$defs`', [...origins.keys()]),
    ...noteOn('These branches now require the tag that the discriminator gives them', tagged),
    ...unread,
  ];
  return { schema, notes, unread, origins };
}

/** Past this, reading every component with all that it reaches would take quadratic time. */
export const MAX_REACHED = 50;

/** The pointers of a component and of those that it reaches, until there are too many. */
function reachOf(api: JsonObject, home: Path): (path: Path) => Set<string> {
  const known = new Map<string, string[]>();
  function referredBy(pointer: string): string[] {
    let pointers = known.get(pointer);
    if (!pointers) {
      const targets = walk(valueAt(api, toPath(pointer)) ?? {}).flatMap(({ schema: { $ref } }) =>
        typeof $ref === 'string' ? toPointer(targetOf(home, $ref).target) || [] : [],
      );
      pointers = [...new Set(targets)].slice(0, MAX_REACHED + 2);
      known.set(pointer, pointers);
    }
    return pointers;
  }
  return (path) => {
    const reached = new Set([toPointer(path)]);
    for (const pointer of reached) {
      for (const next of referredBy(pointer)) reached.add(next);
      if (reached.size > MAX_REACHED + 1) break;
    }
    return reached;
  };
}

/** Where a document keeps its named schemas, if it is OpenAPI, Swagger, or a part of either. */
export function componentsHome(api: JsonObject): Path | undefined {
  if (api.swagger !== undefined && (api.paths || api.definitions)) return ['definitions'];
  const isOpenApi = isObject(asObject(api.components).schemas) || (api.openapi !== undefined && isObject(api.info));
  return isOpenApi ? ['components', 'schemas'] : undefined;
}

export function componentsOf(
  root: JsonNode,
  home: Path,
  isOriginal: boolean,
): { schemas: FoundSchema[]; split(): Split; likeliest(): number } {
  const api = asObject(root.value);
  const named = keysOf(asObject(valueAt(api, home))).map((name) => ({ name, path: [...home, name] }));
  const all = [...named, ...inOperations(api)];

  function schemaOf({ name, path }: Component, original = valueAt(api, path) ?? {}): FoundSchema {
    let origins = new Map<string, Path>();
    const nodeAt = (within: Path): JsonNode => {
      const origin = within[0] === '$defs' && origins.get(String(within[1]));
      return nearestNode(root, origin ? [...origin, ...within.slice(2)] : [...path, ...within]);
    };
    const read: FoundSchema['read'] = () => {
      const extracted = extract(api, home, original);
      origins = extracted.origins;
      return extracted;
    };
    return { name, read, nodeAt: isOriginal ? nodeAt : undefined };
  }

  function link(components: Component[]): Linked {
    const references = components.map(({ path }, index): [string, Json] => [
      `component_${index}`,
      { $ref: `#${toPointer(path).replaceAll('%', '%25')}` },
    ]);
    const { read, nodeAt } = schemaOf({ name: '', path: home }, closedObject(references));
    const { schema, unread = [] } = read();
    const members = components.map((each) => ({ ...schemaOf(each), schema: valueAt(api, each.path) ?? {} }));
    return { schema, unread, nodeAt, members };
  }

  function split(): Split {
    const reach = reachOf(api, home);
    const linked = new Set(all.filter(({ path }) => reach(path).size > MAX_REACHED + 1));
    const separate = all.filter((each) => !linked.has(each)).map((each) => schemaOf(each));
    return { separate, linked: linked.size > 0 ? link([...linked]) : undefined };
  }

  /** The component that reaches the most others, and of those one that none uses. */
  function likeliest(): number {
    const reach = reachOf(api, home);
    const reached = named.map(({ path }) => [...reach(path)].slice(1));
    const used = new Set(reached.flat());
    const ranks = named.map(({ path }, index) => (reached[index]?.length ?? 0) - (used.has(toPointer(path)) ? 0.5 : 0));
    return ranks.reduce((best, rank, index) => (rank > (ranks[best] ?? 0) ? index : best), 0);
  }
  return { schemas: all.map((each) => schemaOf(each)), split, likeliest };
}

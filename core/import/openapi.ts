import { type Path, toPointer, valueAt } from '../json/pointer.ts';
import { type JsonNode, nearestNode } from '../json/tree.ts';
import { asArray, asObject, clone, isObject, type Json, type JsonObject, keysOf, setOwn } from '../json/value.ts';
import { referencePath } from '../schema/references.ts';
import { freeName, renameKey } from '../schema/rewrites.ts';
import { walk } from '../schema/walk.ts';
import type { FoundSchema } from './found.ts';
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

/** A component with all that it refers to under `$defs`, and for each definition the path it came from. */
function extract(
  api: JsonObject,
  home: Path,
  path: Path,
): { schema: Json; notes: string[]; origins: Map<string, Path> } {
  const schema = clone(valueAt(api, path) ?? {});
  const definitions = { ...asObject(asObject(schema).$defs) };
  const names = new Map<string, string>();
  const origins = new Map<string, Path>();
  const unknown: string[] = [];
  const pending: Json[] = [schema];
  for (const part of pending) {
    for (const { schema: holder } of walk(part)) {
      // Swagger 2 has no `nullable`, and its tools use an extension.
      if ('x-nullable' in holder && holder.nullable === undefined) renameKey(holder, 'x-nullable', 'nullable');
      if (typeof holder.$ref !== 'string') continue;
      // Components that were pasted without their document still refer to their places in it.
      const steps = referencePath(holder.$ref).slice(home.length === 0 && holder.$ref.includes('/schemas/') ? 2 : 0);
      const target = steps.slice(0, toPointer(steps).startsWith(`${toPointer(home)}/`) ? home.length + 1 : undefined);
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
  const notes = [
    ...noteOn('The components that it refers to are under `$defs`', [...origins.keys()]),
    ...noteOn('These references lead outside the text, and stay as they are', unknown),
  ];
  return { schema, notes, origins };
}

/** Where a document keeps its named schemas, if it is OpenAPI, Swagger, or a part of either. */
export function componentsHome(api: JsonObject): Path | undefined {
  if (api.swagger !== undefined && (api.paths || api.definitions)) return ['definitions'];
  const isOpenApi = isObject(asObject(api.components).schemas) || (api.openapi !== undefined && isObject(api.info));
  return isOpenApi ? ['components', 'schemas'] : undefined;
}

export function componentsOf(root: JsonNode, home: Path, isOwn: boolean): FoundSchema[] {
  const api = asObject(root.value);
  const named = keysOf(asObject(valueAt(api, home))).map((name) => ({ name, path: [...home, name] }));
  return [...named, ...inOperations(api)].map(({ name, path }) => {
    let origins = new Map<string, Path>();
    const nodeAt = (within: Path): JsonNode => {
      const origin = within[0] === '$defs' && origins.get(String(within[1]));
      return nearestNode(root, origin ? [...origin, ...within.slice(2)] : [...path, ...within]);
    };
    const read: FoundSchema['read'] = () => {
      const extracted = extract(api, home, path);
      origins = extracted.origins;
      return extracted;
    };
    return { name, read, nodeAt: isOwn ? nodeAt : undefined };
  });
}

import { toPath } from '../json/pointer.ts';
import { asArray, isObject, type Json } from '../json/value.ts';
import { partOf } from '../schema/reader.ts';
import { allowedTypes, allowedValues, commonValues } from '../schema/types.ts';
import { propertiesIn, type Union } from './branching.ts';
import type { ChangeLog } from './changes.ts';
import type { Part, PartReader } from './parts.ts';

/**
 * An open branch of a union also allows the properties of the other branches, and closing it rules them out.
 * Giving every branch all of them would blur the branches, so each gets those that an answer is likely to mix in.
 */

/** Past this many copies in one union, a branch takes only what all the others have. */
const MAX_COPIES = 60;

type Branch = { parts: Part[]; properties: Map<string, Part>; required: Set<Json> };

const isOpen = (parts: Part[]): boolean =>
  parts.every(({ schema }) => (schema.additionalProperties ?? schema.unevaluatedProperties ?? true) === true);

const isMap = (parts: Part[]): boolean =>
  parts.some(({ schema }) => schema.patternProperties || isObject(schema.additionalProperties));

/** Generators such as Pydantic title a definition with its name. The class behind it has no further fields. */
const isClass = (parts: Part[]): boolean =>
  parts.some(({ schema, pointer }) => schema.title !== undefined && schema.title === toPath(pointer).at(-1));

const isReferred = ({ parts }: Branch): boolean => parts[0]?.schema.$ref !== undefined;

const valuesOf = (part: Part | undefined, reader: PartReader): Json[] | undefined =>
  part && allowedValues(reader.gather([part]));

/** Whether one of its properties lists values that tell it from another branch. */
function hasOwnTag({ properties }: Branch, all: Branch[], reader: PartReader): boolean {
  return [...properties].some(([name, part]) => {
    const values = valuesOf(part, reader);
    return (
      values &&
      all.some((other) => commonValues(values, valuesOf(other.properties.get(name), reader) ?? values).length === 0)
    );
  });
}

/** A scalar or a list of them. Anything larger, added to a definition at each of its uses, would multiply. */
function isSmall(part: Part, reader: PartReader, isItem = false): boolean {
  return reader.gather([part]).every(({ schema, pointer }) => {
    if (schema.properties || schema.anyOf || schema.oneOf || schema.additionalProperties) return false;
    return partOf(schema.items, `${pointer}/items`).every((item) => !isItem && isSmall(item, reader, true));
  });
}

/** For each branch, the properties that it takes from the others, as parts that may apply. */
export function siblingProperties(union: Union, parent: Part[], reader: PartReader, log: ChangeLog): Part[][] {
  if (!isOpen(parent)) return [];
  const branches = union.branches.map((branch): Branch => {
    const parts = reader.gather([branch]);
    const mayBeObject = allowedTypes(parts)?.includes('object') !== false;
    const required = new Set(parts.flatMap(({ schema }) => asArray(schema.required)));
    return { parts, properties: new Map(mayBeObject ? propertiesIn(parts) : []), required };
  });
  const objects = branches.filter(({ properties }) => properties.size > 0);
  if (!objects.some(({ parts }) => isOpen(parts))) return [];
  const report = (): void =>
    log.add(
      `${union.part.pointer}/${union.keyword}`,
      'narrowed',
      'An answer takes one branch, and cannot add every property of the others. To allow one, list it beside the union.',
    );
  if (branches.some(({ parts }) => isMap(parts))) report();
  if (objects.length < 2) return [];

  const inherited = new Set(propertiesIn(parent).map(([name]) => name));
  const owners = new Map<string, Branch[]>();
  for (const branch of objects)
    for (const name of branch.properties.keys())
      if (!inherited.has(name)) owners.get(name)?.push(branch) ?? owners.set(name, [branch]);
  const declared = (name: string): Part[] => owners.get(name)?.flatMap((of) => of.properties.get(name) ?? []) ?? [];
  const isTag = (part: Part): boolean => valuesOf(part, reader)?.length === 1;
  const isCommon = (name: string): boolean => {
    const all = declared(name);
    return all.length === objects.length - 1 && (all.length > 1 || all.every(isTag));
  };
  const copies = [...owners.values()].reduce((sum, { length }) => sum + objects.length - length, 0);
  // A tag, or a definition of its own under `oneOf`, makes a branch a kind of thing rather than a group of properties.
  const isKind = (branch: Branch): boolean =>
    (union.keyword === 'oneOf' && isReferred(branch)) || hasOwnTag(branch, objects, reader);
  const groups = new Set(copies > MAX_COPIES ? [] : objects.filter((branch) => !isKind(branch)));
  // Under `oneOf`, what another branch requires could make the value fit both.
  const isMixable = (name: string): boolean =>
    owners.get(name)?.some((of) => groups.has(of) && (union.keyword === 'anyOf' || !of.required.has(name))) === true;
  const isInline = !objects.some(isReferred);
  const offered = [...owners.keys()].filter(
    (name) =>
      (isCommon(name) || isMixable(name)) && (isInline || declared(name).every((part) => isSmall(part, reader))),
  );

  return branches.map((branch) => {
    const { parts, properties } = branch;
    if (properties.size === 0 || !isOpen(parts)) return [];
    const taken = isClass(parts)
      ? []
      : offered.filter((name) => !properties.has(name) && (groups.has(branch) || isCommon(name)));
    if (taken.length + [...properties.keys()].filter((name) => owners.has(name)).length < owners.size) report();
    return taken.flatMap((name) =>
      declared(name).map((part) => ({ ...reader.listing(name, part), isCondition: isTag(part) })),
    );
  });
}

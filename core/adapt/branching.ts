import { asArray, asObject, type JsonObject, keysOf } from '../json/value.ts';
import { membersOf, partOf } from '../schema/reader.ts';
import { KEYWORDS } from '../schema/subset.ts';
import { allowedTypes, listedValues } from '../schema/types.ts';
import { namedIn, type Part, type PartReader } from './parts.ts';

/** The branches of unions and conditionals, and which unions are worth writing out. */

export type Union = { part: Part; keyword: string; branches: Part[] };

export function unionsIn(parts: Part[]): Union[] {
  const unions: Union[] = [];
  for (const part of parts) {
    for (const keyword of ['anyOf', 'oneOf']) {
      if (asArray(part.schema[keyword]).length > 0 && !part.alreadySplit?.includes(keyword))
        unions.push({ part, keyword, branches: membersOf(part, keyword) });
    }
  }
  return unions;
}

/** The keywords of a branch that give it a form, as opposed to notes and constraints. */
const formsIn = (branch: Part[]): string[] =>
  branch.flatMap(({ schema }) =>
    Object.keys(schema).filter(
      (keyword) =>
        keyword !== '$ref' && keyword !== 'allOf' && /enforced|structure/.test(KEYWORDS.get(keyword)?.support ?? ''),
    ),
  );

export const propertiesIn = (branch: Part[]): [string, Part][] => branch.flatMap((part) => namedIn(part, 'properties'));
const isTagged = (branch: Part[]): boolean =>
  propertiesIn(branch).some(([, { schema }]) => listedValues(schema)?.length === 1);
const mayBeObject = (branch: Part[]): boolean => allowedTypes(branch)?.includes('object') !== false;

/** An open object that requires nothing, so that a value may mix its properties with those of the other branches. */
export function isMixin(branch: Part[]): boolean {
  const forms = formsIn(branch);
  return (
    forms.includes('properties') &&
    forms.every((keyword) => keyword === 'properties' || keyword === 'type') &&
    (allowedTypes(branch) ?? ['object']).join() === 'object' &&
    !isTagged(branch)
  );
}

/** Branches that only refine their parent's properties cost less in the description than written out one by one. */
export function isWorthSplitting(given: Part[], parent: Part[], reader: PartReader): boolean {
  const branches = given.map((branch) => reader.gather([branch]));
  const laidOut = new Set(parent.flatMap(({ schema }) => keysOf(asObject(schema.properties))));
  if (laidOut.size === 0)
    return (
      !branches.every((branch) => formsIn(branch).every((keyword) => keyword === 'required')) &&
      (branches.length === 1 || !branches.every(isMixin))
    );
  return (
    !branches.every(mayBeObject) ||
    (branches.every(isTagged) && branches.flatMap(propertiesIn).some(([name]) => !laidOut.has(name)))
  );
}

const hasArms = ({ schema }: Part): unknown =>
  schema.if ?? schema.dependentSchemas ?? schema.dependencies ?? schema.anyOf ?? schema.oneOf;

const armsOf = (part: Part): Part[] => [
  ...['if', 'then', 'else'].flatMap((keyword) =>
    (part.schema[keyword] ? partOf(part.schema[keyword], `${part.pointer}/${keyword}`) : []).map((arm) => ({
      ...arm,
      isCondition: keyword === 'if',
    })),
  ),
  ...['dependentSchemas', 'dependencies'].flatMap((keyword) => namedIn(part, keyword).map(([, held]) => held)),
  ...unionsIn([part]).flatMap(({ branches }) => branches),
];

/** The schemas that may apply beside these: the arms of conditionals, and the branches of unions left whole. */
export function alternatives(parts: Part[], maybe: Part[], reader: PartReader): Part[] {
  const pending = [...maybe, ...parts.filter(hasArms).flatMap(armsOf)];
  if (pending.length === 0) return pending;
  const found = new Map<JsonObject, Part>();
  for (const next of pending) {
    for (const part of reader.gather([next], pending)) {
      if (found.has(part.schema)) continue;
      const inherit = (each: Part): Part => (next.isCondition ? { ...each, isCondition: true } : each);
      found.set(part.schema, inherit(part));
      pending.push(...armsOf(part).map(inherit));
    }
  }
  return [...found.values()];
}

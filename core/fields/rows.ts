import { childPointer } from '../json/pointer.ts';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  isScalar,
  type Json,
  type JsonObject,
  keysOf,
} from '../json/value.ts';
import { constrains, type Part, SchemaReader } from '../schema/reader.ts';
import { isConstraining } from '../schema/subset.ts';
import { allowedTypes, declaredTypes } from '../schema/types.ts';
import { createValidityTest } from '../schema/validate/validate.ts';

/** The kinds of value that the Fields view can show and make, each with the keywords that say it. */
export const KINDS = {
  Text: { type: 'string' },
  Choice: { type: 'string', enum: ['first', 'second'] },
  Integer: { type: 'integer' },
  Number: { type: 'number' },
  'Yes or no': { type: 'boolean' },
  Date: { type: 'string', format: 'date' },
  'Date and time': { type: 'string', format: 'date-time' },
  Email: { type: 'string', format: 'email' },
  URL: { type: 'string', format: 'uri' },
  Group: { type: 'object', properties: {}, required: [], additionalProperties: false },
} satisfies Record<string, JsonObject>;
export type FieldKind = keyof typeof KINDS;

export type FieldRow = {
  /** Unique even where a shared definition is shown twice. */
  id: string;
  /** The object that lists it. */
  owner: string;
  /** That object and all that are joined to it by `allOf` or `$ref`. Any of them may list or require the field. */
  joined: string[];
  pointer: string;
  name: string;
  depth: number;
  /** Undefined for what only the JSON view can edit. */
  kind: FieldKind | undefined;
  isList: boolean;
  /** The definition that it refers to. */
  shared: string | undefined;
  required: boolean;
  nullable: boolean;
  description: string;
  /** A choice's values, and the place of the schema that lists them. */
  values?: { list: Json[]; pointer: string };
  /** A group's own place, where fields can be added. */
  group?: string;
  isFirst: boolean;
  isLast: boolean;
};

export const MAX_ROWS = 2000;

const isNullSchema = (branch: Json): boolean => asObject(branch).type === 'null';

/** Of `anyOf: [X, null]`, the place of X. */
export function nonNullBranch({ anyOf }: JsonObject): number | undefined {
  const branches = asArray(anyOf);
  return branches.length === 2 && branches.filter(isNullSchema).length === 1
    ? branches.findIndex((branch) => !isNullSchema(branch))
    : undefined;
}

export function withoutNull({ schema, pointer }: Part): Part {
  const index = nonNullBranch(schema);
  return index === undefined
    ? { schema, pointer }
    : { schema: asObject(asArray(schema.anyOf)[index]), pointer: `${pointer}/anyOf/${index}` };
}

export function isNullable(schema: JsonObject): boolean {
  if (Array.isArray(schema.enum)) return schema.enum.includes(null);
  return schema.nullable === true || declaredTypes(schema).includes('null') || asArray(schema.anyOf).some(isNullSchema);
}

function kindOf(schema: JsonObject): FieldKind | 'List' | undefined {
  const [type, another] = declaredTypes(schema).filter((name) => name !== 'null');
  if (
    another ||
    (schema.anyOf ?? schema.oneOf ?? schema.allOf ?? schema.const ?? schema.$ref ?? schema.prefixItems) !== undefined
  )
    return undefined;
  if (schema.enum !== undefined) return asArray(schema.enum).every(isScalar) ? 'Choice' : undefined;
  if (type === 'array') return isObject(schema.items) ? 'List' : undefined;
  if (type === 'object' || (!type && schema.properties)) return isObject(schema.properties) ? 'Group' : undefined;
  const matching = (Object.entries(KINDS) as [FieldKind, JsonObject][]).filter(
    ([, form]) => form.type === type && !form.enum,
  );
  return (matching.find(([, form]) => form.format === schema.format) ?? matching[0])?.[0];
}

/** The kind of value that fits all the parts, unless several of them list values or items. */
function commonKind(parts: Part[]): FieldKind | 'List' | undefined {
  if (['enum', 'items'].some((key) => parts.filter(({ schema }) => key in schema).length > 1)) return undefined;
  const { $ref, allOf, ...all }: JsonObject = Object.assign({}, ...parts.map(({ schema }) => schema));
  return kindOf({ ...all, type: [...(allowedTypes(parts) ?? [])] });
}

/** Where a new field goes: a closed part would forbid it anywhere else, and a definition would share it with others. */
function homeOf(parts: Part[]): string | undefined {
  const listing = parts.filter(({ schema }) => isObject(schema.properties));
  const own = parts.find(({ schema }) => schema.allOf || constrains(schema))?.pointer;
  const home =
    listing.find(({ schema }) => schema.additionalProperties === false) ??
    listing.findLast(({ pointer }) => `${pointer}/allOf/`.startsWith(`${own}/allOf/`)) ??
    listing.at(-1);
  return home?.pointer;
}

/** Each property of the parts, with every schema that they give it. */
function propertiesOf(parts: Part[]): Map<string, (Part & { owner: Part })[]> {
  const listings = new Map<string, (Part & { owner: Part })[]>();
  for (const owner of parts)
    for (const [name, value] of entriesOf(asObject(owner.schema.properties))) {
      const pointer = childPointer(`${owner.pointer}/properties`, name);
      listings.set(name, [...(listings.get(name) ?? []), { schema: asObject(value), pointer, owner }]);
    }
  return listings;
}

/** The fields of a schema, nested ones after their group. `top` is where outermost fields are added, if anywhere. */
export function fieldRows(root: Json): { rows: FieldRow[]; top: string | undefined } {
  const rows: FieldRow[] = [];
  const reader = new SchemaReader(root);
  const isValid = createValidityTest(root);
  const partsOf = (part: Part): Part[] =>
    reader.expand([part]).map(({ schema, pointer }) => ({ schema: reader.effective(schema), pointer }));
  const itemsOf = ({ schema, pointer }: Part): Part => ({
    schema: asObject(schema.items),
    pointer: `${pointer}/items`,
  });

  function list(object: Part[], id: string, within: string[]): void {
    const required = new Set(object.flatMap(({ schema }) => asArray(schema.required)));
    const joined = object.map(({ pointer }) => pointer);
    const names = new Map(object.map((part) => [part, keysOf(asObject(part.schema.properties))]));
    for (const [name, listings] of propertiesOf(object)) {
      const [field] = listings;
      if (!field || rows.length >= MAX_ROWS) return;
      // No one place says what a field is that several parts constrain.
      const isSplit = listings.slice(1).some(({ schema }) => Object.keys(schema).some(isConstraining));
      const nonNull = withoutNull(field);
      const isList = !isSplit && kindOf(nonNull.schema) === 'List';
      const item = isList ? itemsOf(nonNull) : nonNull;
      const parts = isSplit ? [] : partsOf(item);
      const kind = commonKind(parts);
      const group = kind === 'Group' ? homeOf(parts) : undefined;
      const isOpen = group !== undefined && !within.includes(group);
      const choice = kind === 'Choice' ? parts.find(({ schema }) => schema.enum) : undefined;
      const definition = parts.find(({ pointer }) => !`${pointer}/`.startsWith(`${item.pointer}/`));
      rows.push({
        id: childPointer(id, name),
        owner: field.owner.pointer,
        joined,
        pointer: field.pointer,
        name,
        depth: within.length - 1,
        kind: kind === 'List' ? undefined : kind,
        isList,
        shared: definition && (definition.pointer.split('/').at(-1) || '#'),
        required: required.has(name),
        nullable: isSplit ? listings.every(({ schema }) => isValid(null, schema)) : isNullable(field.schema),
        description: asString(field.schema.description) ?? '',
        values: choice && {
          list: asArray(choice.schema.enum).filter((each) => each !== null),
          pointer: choice.pointer,
        },
        group: isOpen ? group : undefined,
        isFirst: name === names.get(field.owner)?.[0],
        isLast: name === names.get(field.owner)?.at(-1),
      });
      if (isOpen) list(parts, childPointer(id, name), [...within, group]);
    }
  }

  const whole = partsOf({ schema: asObject(root), pointer: '' });
  const array = commonKind(whole) === 'List' && whole.find(({ schema }) => schema.items);
  const object = array ? partsOf(itemsOf(array)) : whole;
  const top = homeOf(object);
  if (top !== undefined) list(object, '', [top]);
  return { rows, top };
}

import { childPointer, toPointer, valueAt } from '../json/pointer.ts';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  isScalar,
  type Json,
  type JsonObject,
} from '../json/value.ts';
import { referencePath } from '../schema/references.ts';
import { declaredTypes } from '../schema/types.ts';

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

export const MOST_ROWS = 2000;

type SchemaAt = { schema: JsonObject; pointer: string };

const isNullSchema = (branch: Json): boolean => asObject(branch).type === 'null';

/** Of `anyOf: [X, null]`, the place of X. */
export function solidBranch({ anyOf }: JsonObject): number | undefined {
  const branches = asArray(anyOf);
  return branches.length === 2 && branches.filter(isNullSchema).length === 1
    ? branches.findIndex((branch) => !isNullSchema(branch))
    : undefined;
}

export function withoutNull({ schema, pointer }: SchemaAt): SchemaAt {
  const index = solidBranch(schema);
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

/** The fields of a schema, nested ones after their group. `top` is where the outermost are listed, if anywhere. */
export function fieldRows(root: Json): { rows: FieldRow[]; top: string | undefined } {
  const rows: FieldRow[] = [];
  const follow = (located: SchemaAt): SchemaAt => {
    const path = referencePath(asString(located.schema.$ref) ?? '');
    const target = path.length === 2 && valueAt(root, path);
    return isObject(target) ? { schema: target, pointer: toPointer(path) } : located;
  };
  const itemsOf = ({ schema, pointer }: SchemaAt): SchemaAt => ({
    schema: asObject(schema.items),
    pointer: `${pointer}/items`,
  });

  function list(owner: SchemaAt, id: string, within: string[]): void {
    const entries = entriesOf(asObject(owner.schema.properties));
    const required = new Set(asArray(owner.schema.required));
    for (const [index, [name, value]] of entries.entries()) {
      if (rows.length >= MOST_ROWS) return;
      const field = { schema: asObject(value), pointer: childPointer(`${owner.pointer}/properties`, name) };
      const solid = withoutNull(field);
      const isList = kindOf(solid.schema) === 'List';
      const item = isList ? itemsOf(solid) : solid;
      const target = follow(item);
      const kind = kindOf(target.schema);
      const isGroup = kind === 'Group' && !within.includes(target.pointer);
      rows.push({
        id: childPointer(id, name),
        owner: owner.pointer,
        pointer: field.pointer,
        name,
        depth: within.length - 1,
        kind: kind === 'List' ? undefined : kind,
        isList,
        shared: target === item ? undefined : target.pointer.split('/').at(-1),
        required: required.has(name),
        nullable: isNullable(field.schema),
        description: asString(field.schema.description) ?? '',
        values:
          kind === 'Choice'
            ? { list: asArray(target.schema.enum).filter((each) => each !== null), pointer: target.pointer }
            : undefined,
        group: isGroup ? target.pointer : undefined,
        isFirst: index === 0,
        isLast: index === entries.length - 1,
      });
      if (isGroup) list(target, childPointer(id, name), [...within, target.pointer]);
    }
  }

  const whole = follow({ schema: asObject(root), pointer: '' });
  const top = kindOf(whole.schema) === 'List' ? follow(itemsOf(whole)) : whole;
  if (!isObject(top.schema.properties)) return { rows, top: undefined };
  list(top, '', [top.pointer]);
  return { rows, top: top.pointer };
}

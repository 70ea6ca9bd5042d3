import { parseJson, readJson } from '../json/parse.ts';
import { childPointer, toPath, toPointer, valueAt } from '../json/pointer.ts';
import { reprint } from '../json/reprint.ts';
import { stringify } from '../json/stringify.ts';
import {
  asArray,
  asObject,
  clone,
  entriesOf,
  getOwn,
  isScalar,
  type Json,
  type JsonObject,
  objectFrom,
  replaceEntries,
  setOwn,
} from '../json/value.ts';
import { type Part, SchemaReader } from '../schema/reader.ts';
import { referencePath } from '../schema/references.ts';
import { freeName, renameKey } from '../schema/rewrites.ts';
import { appliesTo, isConstraining, isDescriptive, KEYWORDS } from '../schema/subset.ts';
import { declaredTypes, hasType } from '../schema/types.ts';
import { walk } from '../schema/walk.ts';
import { pluralize } from '../wording.ts';
import { type FieldKind, type FieldRow, isNullable, KINDS, nonNullBranch, withoutNull } from './rows.ts';

export type FieldEdit =
  | { name: string }
  | { kind: FieldKind; isList: boolean }
  | { required: boolean }
  | { nullable: boolean }
  | { description: string }
  | { values: string }
  | { move: -1 | 1 }
  | { remove: true };

/** The first type that holds all the values, starting with the declared ones. */
const typeOfChoice = (values: Json[], declared: readonly string[]): string | undefined =>
  [...declared, 'string', 'integer', 'number', 'boolean'].find((type) =>
    values.every((value) => hasType(value, [type])),
  );

/** A choice that is made from a field of one of these kinds keeps its type. */
const TYPED_CHOICES: Partial<Record<FieldKind, JsonObject>> = {
  Integer: { type: 'integer', enum: [1, 2] },
  Number: { type: 'number', enum: [1, 2] },
  'Yes or no': { type: 'boolean', enum: [true, false] },
};

function setNullable(schema: JsonObject, nullable: boolean): void {
  const nonNull = nonNullBranch(schema);
  const types = declaredTypes(schema).filter((type) => type !== 'null');
  const values = asArray(schema.enum).filter((value) => value !== null);
  delete schema.nullable;
  if (nullable === isNullable(schema)) return;
  const entries = entriesOf(schema);
  if (nonNull !== undefined)
    replaceEntries(schema, [
      ...entriesOf(asObject(asArray(schema.anyOf)[nonNull])),
      ...entries.filter(([key]) => key !== 'anyOf'),
    ]);
  else if (schema.anyOf)
    schema.anyOf = nullable
      ? [...asArray(schema.anyOf), { type: 'null' }]
      : asArray(schema.anyOf).filter((branch) => asObject(branch).type !== 'null');
  else if (schema.enum && !(nullable && types.some((type) => type !== 'string'))) {
    // The API rejects a list of types beside `enum`. Strings say their type anyway; any other goes into `anyOf` below.
    const type = nullable ? undefined : typeOfChoice(values, types);
    const others = entries.filter(([key]) => key !== 'type');
    replaceEntries(schema, type ? [['type', type], ...others] : others);
    schema.enum = nullable ? [...values, null] : values;
  } else if (
    types.length > 0 &&
    schema.const === undefined &&
    !(nullable && (schema.allOf ?? schema.$ref ?? schema.enum))
  )
    schema.type = nullable ? [...types, 'null'] : types.length === 1 ? types[0] : types;
  else if (nullable)
    replaceEntries(schema, [
      ['anyOf', [objectFrom(entries.filter(([key]) => !isDescriptive(key))), { type: 'null' }]],
      ...entries.filter(([key]) => isDescriptive(key)),
    ]);
}

/** Keywords that the view cannot show stay, unless they belong to the type that is given up. */
function setKind(field: JsonObject, row: FieldRow, kind: FieldKind, isList: boolean): void {
  setNullable(field, false);
  const isNote = ([key]: [string, Json]): boolean => key === 'title' || key === 'description' || !KEYWORDS.has(key);
  const notes = entriesOf(field).filter(isNote);
  let item = row.isList ? asObject(field.items) : objectFrom(entriesOf(field).filter((entry) => !isNote(entry)));
  if (kind !== row.kind) {
    const form: JsonObject = clone((kind === 'Choice' && row.kind && TYPED_CHOICES[row.kind]) || KINDS[kind]);
    const stays = ([key]: [string, Json]): boolean => {
      const known = KEYWORDS.get(key);
      return (
        !known ||
        (known.type
          ? kind !== 'Choice' && key !== 'format' && !(key in form) && appliesTo(known, [String(form.type)])
          : key === 'title' || key === 'description')
      );
    };
    item = objectFrom([...entriesOf(form), ...entriesOf(item).filter(stays)]);
  }
  if (isList && row.isList) field.items = item;
  else replaceEntries(field, [...entriesOf(isList ? { type: 'array', items: item } : item), ...notes]);
  setNullable(field, row.nullable);
}

/** What a field holds that another kind has no place for, such as “its 3 fields”. */
export function lostByRetyping(text: string, row: FieldRow, kind: FieldKind): string | undefined {
  if (kind === row.kind) return undefined;
  if (row.values) return `its ${pluralize(row.values.list.length, 'value')}`;
  const group = row.group === undefined ? {} : asObject(valueAt(readJson(text) ?? {}, toPath(row.group)));
  const { length } = entriesOf(asObject(group.properties));
  return length > 0 ? `its ${pluralize(length, 'field')}` : undefined;
}

/** Separated by commas. A value that holds one, or that would be read as another, is written in double quotes. */
export function valuesText(values: Json[]): string {
  const areStrings = values.every((value) => typeof value === 'string');
  return values
    .map((value) =>
      areStrings && /^[^\s",](?:[^",\t\r\n]*[^\s",])?$/.test(value as string) ? value : stringify(value),
    )
    .join(', ');
}

/** Values on lines or in cells of their own, as pasted from a list or a spreadsheet, keep their commas. */
function splitValues(text: string, old: Json[]): string[] {
  const lines = text.split(/[\t\r\n]/).filter((line) => line.trim());
  const atCommas = (line: string): string[] => line.match(/\s*"(?:[^"\\]|\\.)*"\s*(?=,|$)|[^,]+/g) ?? [];
  // The line that the box showed may have been added to, and code has a comma at the end of each line.
  const isList = (line: string): boolean =>
    lines.length === 1 || /,\s*$|^\s*"/.test(line) || (old.length > 1 && line.includes(valuesText(old.slice(0, 2))));
  return lines
    .flatMap((line) => (isList(line) ? atCommas(line) : line))
    .map((word) => word.trim())
    .filter(Boolean);
}

function readValues(text: string, old: Json[], areStrings: boolean): Json[] {
  const read = (word: string): Json => {
    const value = word.startsWith('"') || !areStrings ? readJson(word) : undefined;
    return value !== undefined && isScalar(value) ? value : word;
  };
  return [...new Set(splitValues(text, old).map(read))];
}

const VALUE_NAMES: Record<string, string> = { integer: 'an integer', number: 'a number', boolean: 'true or false' };

/** A choice keeps its type, unless all its values become text. Throws for a value of another type. */
function setValues(choice: JsonObject, text: string): void {
  const old = asArray(choice.enum).filter((value) => value !== null);
  const declared = declaredTypes(choice).filter((name) => name !== 'null');
  const type = typeOfChoice(old, declared);
  const nullable = isNullable(choice);
  const values = readValues(text, old, type === 'string').filter((value) => value !== null || !nullable);
  const misfit = type && values.find((value) => !hasType(value, [type]));
  if (type && misfit !== undefined) {
    if (!values.every((value) => typeof value === 'string'))
      throw new Error(
        misfit === null
          ? 'To allow `null`, tick Nullable.'
          : `\`${valuesText([misfit])}\` is not ${VALUE_NAMES[type]}, as this choice’s values must be.`,
      );
    if (choice.type !== undefined) choice.type = 'string';
    if (nullable) delete choice.type;
  }
  choice.enum = nullable ? [...values, null] : values;
}

function rewritten(text: string, change: (at: (pointer: string) => JsonObject) => void): string {
  const { root } = parseJson(text);
  if (!root) return text;
  change((pointer) => asObject(valueAt(root.value, toPath(pointer))));
  return reprint(text, root, root.value);
}

function setRequired(owner: JsonObject, name: string, required: boolean): void {
  const others = asArray(owner.required).filter((other) => other !== name);
  if (required || owner.required) owner.required = required ? [...others, name] : others;
}

/** References to a field, or into it, follow it to its new name. */
function repoint(root: JsonObject, from: string, to: string): void {
  for (const { schema } of walk(root)) {
    if (typeof schema.$ref !== 'string' || !schema.$ref.startsWith('#/')) continue;
    const pointer = toPointer(referencePath(schema.$ref));
    if (`${pointer}/`.startsWith(`${from}/`))
      schema.$ref = `#${(to + pointer.slice(from.length)).replace(/[%# ]/g, encodeURIComponent)}`;
  }
}

/** The parts of every object that inherits from `owner`, as all of them may name its fields. */
function joinedAnywhere(root: JsonObject, owner: JsonObject): Part[] {
  const reader = new SchemaReader(root);
  const objects = walk(root).map(({ schema, pointer }) => reader.expand([{ schema, pointer }]));
  const parts = objects.filter((object) => object.some(({ schema }) => schema === owner)).flat();
  return [...new Map(parts.map((part) => [part.schema, part])).values()];
}

/** The schema's text with one field changed, and all else as it was. Throws if the change would lose another field. */
export function editField(text: string, row: FieldRow, edit: FieldEdit): string {
  return rewritten(text, (at) => {
    const owner = at(row.owner);
    const properties = asObject(owner.properties);
    const field = at(row.pointer);
    const lists = (schema: JsonObject, name: string): boolean => Object.hasOwn(asObject(schema.properties), name);
    if ('name' in edit) {
      const parts = joinedAnywhere(at(''), owner);
      if (edit.name === '' || parts.some(({ schema }) => lists(schema, edit.name)))
        throw new Error(edit.name ? `There is a field called \`${edit.name}\` already.` : 'A field needs a name.');
      for (const { schema, pointer } of parts) {
        if (Array.isArray(schema.required))
          schema.required = schema.required.map((name) => (name === row.name ? edit.name : name));
        if (!lists(schema, row.name)) continue;
        repoint(
          at(''),
          childPointer(`${pointer}/properties`, row.name),
          childPointer(`${pointer}/properties`, edit.name),
        );
        renameKey(asObject(schema.properties), row.name, edit.name);
      }
    } else if ('required' in edit) {
      for (const part of edit.required ? [owner] : row.joined.map(at)) setRequired(part, row.name, edit.required);
    } else if ('remove' in edit) {
      for (const { schema } of joinedAnywhere(at(''), owner)) {
        delete asObject(schema.properties)[row.name];
        setRequired(schema, row.name, false);
      }
    } else if ('move' in edit) {
      const entries = entriesOf(properties);
      const from = entries.findIndex(([name]) => name === row.name);
      entries.splice(Math.max(from + edit.move, 0), 0, ...entries.splice(from, 1));
      replaceEntries(properties, entries);
    } else if ('values' in edit) {
      setValues(withoutNull({ schema: at(row.values?.pointer ?? ''), pointer: '' }).schema, edit.values);
    } else {
      const listings = row.joined.map((pointer) => asObject(getOwn(asObject(at(pointer).properties), row.name)));
      const fields = new Set([field, ...listings.filter((schema) => Object.keys(schema).some(isConstraining))]);
      if ('kind' in edit) for (const each of fields) setKind(each, row, edit.kind, edit.isList);
      else if ('nullable' in edit) for (const each of fields) setNullable(each, edit.nullable);
      else if (edit.description) field.description = edit.description;
      else delete field.description;
      // It was `true` or `false`, which has no keywords to change.
      setOwn(properties, row.name, field);
    }
  });
}

export function addField(text: string, group: string): string {
  return rewritten(text, (at) => {
    const owner = at(group);
    const properties = asObject(owner.properties);
    const taken = joinedAnywhere(at(''), owner).map(({ schema }) => asObject(schema.properties));
    const name = freeName('new_field', (candidate) =>
      [properties, ...taken].some((each) => Object.hasOwn(each, candidate)),
    );
    setOwn(properties, name, { type: 'string' });
    setRequired(owner, name, true);
  });
}

import { asArray, asObject, entriesOf, type Json, type JsonObject, objectFrom } from '../../../json/value.ts';
import type { Node } from '../syntax.ts';
import type { Classes } from './classes.ts';

const isNull = (schema: Json): boolean => asObject(schema).type === 'null';

/** Pydantic 1 writes no null: a field that may be None is simply not required. */
export function asVersion1(classes: Classes, node: Node, object: JsonObject): JsonObject {
  const refuse = (name: string): void =>
    classes.report(node, `${classes.nameOf(node)}.${name}: Pydantic 1 treats this field in a way that is not read.`);
  const convert = (name: string, given: JsonObject): JsonObject => {
    const { anyOf, const: only, ...schema }: JsonObject = given;
    const branches = asArray(anyOf)
      .filter((branch) => !isNull(branch))
      .map((branch) => convert(name, asObject(branch)));
    const isDecimal = String(schema.pattern).startsWith('^(?!^[-+.]*$)');
    if (isDecimal || schema.prefixItems || schema.oneOf || schema.propertyNames) refuse(name);
    if (schema.default === null) delete schema.default;
    if (schema.additionalProperties === true) delete schema.additionalProperties;
    for (const key of ['items', 'additionalProperties'])
      if (schema[key]) schema[key] = convert(name, asObject(schema[key]));
    if (only !== undefined) schema.enum = [only];
    return { ...(branches.length > 1 ? { anyOf: branches } : branches[0]), ...schema };
  };
  for (const { name, annotation } of classes.lineage(node).flatMap((owner) => classes.assignments(owner)))
    if (name === '__root__' || (!annotation && !name.startsWith('_'))) refuse(name);

  const { required: _, ...rest } = object;
  const properties = asObject(object.properties);
  const required = asArray(object.required).filter((name) => {
    const { type, $ref, anyOf, enum: values } = asObject(properties[String(name)]);
    return anyOf ? !asArray(anyOf).some(isNull) : Boolean(type ?? $ref ?? values);
  });
  if (rest.additionalProperties === true) delete rest.additionalProperties;
  return {
    ...rest,
    properties: objectFrom(entriesOf(properties).map(([name, schema]) => [name, convert(name, asObject(schema))])),
    ...(required.length > 0 && { required }),
  };
}

import { asObject, asString, entriesOf, isObject, type Json, type JsonObject } from '../../../json/value.ts';
import type { Classes } from '../pydantic/classes.ts';
import { scopeOf } from '../pydantic/names.ts';
import type { Term } from '../pydantic/terms.ts';
import { findAll, type Node } from '../syntax.ts';

/** A model that the module defines, or why it has no schema. `parts` names its bases and the models that it uses. */
export type InterpretedModel = {
  name: string;
  isPydantic: boolean;
  parts: string[];
  schema?: JsonObject;
  error?: string;
};

/** `values` answers the expressions in order. In a value, a type stands as `{"$type": name, "schema": ...}`. */
export type Interpreted = {
  version: string;
  files: string[];
  models: InterpretedModel[];
  values: { value?: Json; error?: string }[];
};

/** Runs a module in the user's own Python, and evaluates expressions at its top level. */
export type Interpreter = (source: string, expressions: { text: string; line: number }[]) => Promise<Interpreted>;

/** Whether an expression means the same at the top level of its module. */
export function isGlobal({ source, evaluator: { names } }: Classes, expression: Node): boolean {
  return findAll(expression, 'VariableName').every((name) => {
    const [binding] = name.nextSibling?.name === 'AssignOp' ? [] : names.find(source.of(name), name);
    return !binding || !scopeOf(binding.node)?.parent;
  });
}

export function termOf(value: Json, at: Node): Term {
  if (Array.isArray(value)) return { at, kind: 'list', items: value.map((item) => termOf(item, at)) };
  if (!isObject(value)) return { at, kind: 'scalar', value };
  const { $type, $unread, schema } = asObject(value);
  if ($unread) return { at, kind: 'unknown', reason: String($unread) };
  if (schema && asString($type)) return { at, kind: 'given', name: String($type), schema };
  return { at, kind: 'dict', entries: new Map(entriesOf(value).map(([key, item]) => [key, termOf(item, at)])) };
}

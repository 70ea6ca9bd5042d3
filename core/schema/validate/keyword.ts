import type { Json, JsonObject, JsonType } from '../../json/value.ts';
import type { Evaluator } from './evaluator.ts';
import type { Evaluation } from './failure.ts';

export type Check<Value = never> = (value: Value) => Evaluation;

export type Keyword = {
  /** The only type of value that the keyword looks at. */
  type?: JsonType;
  /** Undefined when there is nothing to check, a malformed argument included. */
  compile(argument: Json, schema: JsonObject, evaluator: Evaluator): Check | undefined;
};

export type Keywords = Record<string, Keyword>;

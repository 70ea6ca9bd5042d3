import type { Json } from '../../json/value.ts';
import { Evaluator } from './evaluator.ts';
import { type Failure, walkFailures } from './failure.ts';

/** `pointer` leads into the value; for a missing property, to its object. */
export type Violation = { pointer: string; keyword: string; message: string };
/** `schema` is a subschema of the root, and defaults to the root itself. */
export type Validator = (value: unknown, schema?: Json) => Violation[];

function violationsOf(failure: Failure): Violation[] {
  const violations: Violation[] = [];
  const told = new Set<string>();
  walkFailures(failure, ({ reason }, pointer) => {
    if (!reason) return true;
    const message = reason.message();
    const line = `${pointer} ${message}`;
    if (!told.has(line)) violations.push({ pointer, keyword: reason.keyword, message });
    told.add(line);
    return false;
  });
  return violations;
}

/** Validates against drafts 04 to 2020-12. What cannot be checked is a violation that says so. */
export function createValidator(root: Json): Validator {
  const evaluator = new Evaluator(root);
  return (value, schema = root) => {
    // Most values are valid, and a pass that leaves each branch at its first failure shows that sooner.
    const failure = evaluator.run(schema, value, false) && evaluator.run(schema, value, true);
    return failure ? violationsOf(failure) : [];
  };
}

/** For callers that need only a yes or no, which is much cheaper to find for an invalid value. */
export function createValidityTest(
  root: Json,
  { patience }: { patience?: number } = {},
): (value: unknown, schema?: Json) => boolean {
  const evaluator = new Evaluator(root, patience);
  return (value, schema = root) => {
    const failure = evaluator.run(schema, value, false);
    return !(failure?.unchecked ? evaluator.run(schema, value, true) : failure);
  };
}

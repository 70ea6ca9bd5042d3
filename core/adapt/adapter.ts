import { DEFAULT_MODEL } from '../api/models.ts';
import type { Json } from '../json/value.ts';
import type { Options } from '../rules/check-text.ts';
import { SchemaDocument } from '../rules/document.ts';
import { toFinding } from '../rules/finding.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { Finding } from '../rules/rule.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import { caseNote } from '../schema/validate/answer-reader.ts';
import { normaliseEnumCase } from '../schema/validate/enum-case.ts';
import { createValidator, type Validator, type Violation } from '../schema/validate/validate.ts';
import { type Adaptation, adaptAll, complexityOf } from './adapt.ts';
import type { Change } from './changes.ts';
import { encoderFor } from './encode.ts';
import { liftMarks, restore } from './restore.ts';

export type AdaptOptions = Pick<Options, 'model' | 'use'> & {
  /** How many levels of a recursion are written out; 3 unless given. */ depth?: number;
  /** Keeps the complexity score under this, at the cost of what the API enforces. Requests have been refused from 72. */
  fit?: number;
  /** Fields that `fit` must leave to the API, as `lines[].amount`. */
  enforced?: string[];
};

export type Adapter = {
  /** What is sent. */
  schema: object;
  changes: Change[];
  /** The model's value in the original shape. A part that cannot be restored is marked, and `validate` reports it. */
  restore(reply: unknown): unknown;
  /** The inverse of `restore`. */
  encode(value: unknown): unknown;
  /** Against the original schema; empty when valid. */
  validate(value: unknown): Violation[];
  /** What the checker still says of `schema`, such as the risk of "too complex" and what to cut. */
  risks(): Finding[];
  /** The complexity score of `schema`. It is not under `fit` only where `enforced` or a tiny `fit` rules that out. */
  score(): number;
};

/** Where a part could not be restored, that is the one thing to say about it. */
function check(restored: Json, { plan }: Adaptation, validate: Validator): { value: Json; violations: Violation[] } {
  const marks: Violation[] = [];
  const value = plan ? liftMarks(restored, marks) : restored;
  if (marks.length === 0) return { value, violations: validate(value) };
  const marked = new Set(marks.map(({ pointer }) => pointer));
  const isUnderMark = (pointer: string): boolean =>
    marked.has(pointer) || (pointer !== '' && isUnderMark(pointer.slice(0, pointer.lastIndexOf('/'))));
  return { value, violations: [...marks, ...validate(value).filter(({ pointer }) => !isUnderMark(pointer))] };
}

/** Letter case is put right first, since a tag in another case would hide its branch. */
function restoreWhole({ schema, plan }: Adaptation, written: Json): Json {
  return restore(plan, normaliseEnumCase(schema, written).value);
}

export function adaptedReader(adaptation: Adaptation): AnswerReader {
  const validate = createValidator(adaptation.original);
  return (written) => {
    const respelt = normaliseEnumCase(adaptation.schema, written);
    const { value, violations } = check(restore(adaptation.plan, respelt.value), adaptation, validate);
    // A note's place is in the form on the wire, which is the restored one only if nothing was reshaped.
    return {
      value,
      violations,
      notes: respelt.notes.map((note) => caseNote(adaptation.plan ? { ...note, pointer: '' } : note)),
    };
  };
}

export function adapterOf(adaptation: Adaptation): Omit<Adapter, 'risks' | 'score'> {
  const { original, schema, plan, changes } = adaptation;
  let encode: ReturnType<typeof encoderFor> | undefined;
  let validate: Validator | undefined;
  return {
    schema,
    changes,
    restore: (reply) => restoreWhole(adaptation, reply as Json),
    encode(value) {
      encode ??= encoderFor(plan, schema);
      return encode(value as Json);
    },
    validate(value) {
      validate ??= createValidator(original);
      return check(value as Json, adaptation, validate).violations;
    },
  };
}

/** Derives a schema that the API accepts from any JSON Schema. Throws an `AdaptError`, with the reason, if it cannot. */
export function adaptSchema(
  schema: unknown,
  { model = DEFAULT_MODEL, use = 'output', depth, fit, enforced }: AdaptOptions = {},
): Adapter {
  const adaptation = adaptAll([{ schema: schema as Json, use, enforced }], model, depth, fit)[0] as Adaptation;
  const risks = (): Finding[] =>
    inspectSchemas([new SchemaDocument(adaptation.schema, { use, strict: true, model, path: [] })], model)
      .rawFindings.map((raw) => toFinding(raw))
      .filter(({ severity }) => severity !== 'hint');
  return { ...adapterOf(adaptation), risks, score: () => complexityOf([adaptation]) };
}

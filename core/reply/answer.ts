import { parseJson, syntaxProblem } from '../json/parse.ts';
import { toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import type { Json, JsonObject } from '../json/value.ts';
import { normaliseEnumCase } from '../validate/enum-case.ts';
import { createValidator } from '../validate/validate.ts';
import type { Answer, Mark } from './diagnosis.ts';
import type { Reader } from './exchange.ts';
import { findSuspects } from './suspects.ts';

export const MOST_MARKS = 200;

export const caseNote = ({ pointer, from, to }: { pointer: string; from: string; to: string }): Mark => ({
  pointer,
  message: `The model wrote \`${from}\`, which differs from \`${to}\` only by case.`,
});

export function readerOf(schema: Json): Reader {
  const validate = createValidator(schema);
  return (written) => {
    if (validate(written).length === 0) return { value: written, violations: [], notes: [] };
    const { value, notes } = normaliseEnumCase(schema, written);
    return { value, violations: validate(value), notes: notes.map(caseNote) };
  };
}

/** What arrived of JSON that did not end normally. It is not validated, as it is no answer. */
export function partialAnswer(json: string): Answer {
  const { error, openPath } = parseJson(json);
  return { json, cutAt: error ? toPointer(openPath) : undefined, violations: [], notes: [] };
}

/** The checked answer, or why the text is not JSON. */
export function readAnswer(json: string, reader: Reader | undefined, request: JsonObject): Answer | string {
  const parsed = parseJson(json);
  const problem = syntaxProblem(parsed);
  if (problem || !parsed.root) return problem?.message ?? '';
  const { value, violations, notes } = reader?.(parsed.root.value) ?? {
    value: parsed.root.value,
    violations: [],
    notes: [],
  };
  const repeats = parsed.duplicates.map(({ path }) => ({
    pointer: toPointer(path),
    message: 'This key was written twice.',
  }));
  const marks = (all: Mark[]): Mark[] => all.slice(0, MOST_MARKS).map(({ pointer, message }) => ({ pointer, message }));
  const suspects = findSuspects(value, request);
  return {
    json: value === parsed.root.value ? json : stringify(value),
    violations: marks([...violations, ...repeats]),
    notes: marks(notes),
    ...(suspects.length > 0 && { suspects }),
  };
}

import { parseJson, syntaxProblem } from '../json/parse.ts';
import { toPointer } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import type { JsonObject } from '../json/value.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import type { Answer } from './diagnosis.ts';
import { findSuspects } from './suspects.ts';

export const MAX_MARKS = 200;

/** What arrived of JSON that did not end normally. It is not validated, as it is incomplete. */
export function partialAnswer(json: string): Answer {
  const { error, openPath } = parseJson(json);
  return { json, cutAt: error ? toPointer(openPath) : undefined, violations: [], notes: [] };
}

/** The checked answer, or why the text is not JSON. */
export function readAnswer(json: string, reader: AnswerReader | undefined, request: JsonObject): Answer | string {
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
  const marks = (all: Answer['violations']): Answer['violations'] =>
    all
      .slice(0, MAX_MARKS)
      .map(({ pointer, message, asWritten }) => ({ pointer, message, ...(asWritten && { asWritten }) }));
  const suspects = findSuspects(value, request);
  return {
    json: value === parsed.root.value ? json : stringify(value),
    violations: marks([...violations, ...repeats]),
    notes: marks(notes),
    ...(suspects.length > 0 && { suspects }),
  };
}

import type { Mark } from '../../json/pointer.ts';
import type { Json } from '../../json/value.ts';
import { normaliseEnumCase } from './enum-case.ts';
import { createValidator } from './validate.ts';

/** Turns the value that the model wrote into the one to show, and says what is wrong with it. */
export type AnswerReader = (value: Json) => { value: Json; violations: Mark[]; notes: Mark[] };

export const caseNote = ({ pointer, from, to }: { pointer: string; from: string; to: string }): Mark => ({
  pointer,
  message: `The model wrote \`${from}\`, which differs from \`${to}\` only by case.`,
});

export function readerOf(schema: Json): AnswerReader {
  const validate = createValidator(schema);
  return (written) => {
    if (validate(written).length === 0) return { value: written, violations: [], notes: [] };
    const { value, notes } = normaliseEnumCase(schema, written);
    return { value, violations: validate(value), notes: notes.map(caseNote) };
  };
}

import { childPointer, toPath, valueAt } from '../../json/pointer.ts';
import { entriesOf, isObject, type Json, objectFrom } from '../../json/value.ts';
import { Evaluator } from './evaluator.ts';
import { walkFailures } from './failure.ts';

export type CaseNote = { pointer: string; from: string; to: string };

/** A corrected discriminator can bring a conditional, and with it further enums, into force. */
const MAX_PASSES = 8;

/** Copies only the containers on the way to a replacement. */
function respell(value: Json, respellings: Map<string, string>): Json {
  const touched = new Set(['']);
  for (const pointer of respellings.keys()) {
    for (let at = pointer; !touched.has(at); at = at.slice(0, at.lastIndexOf('/'))) touched.add(at);
  }
  const copy = (part: Json, pointer: string): Json => {
    if (!touched.has(pointer)) return part;
    if (Array.isArray(part)) return part.map((item, index) => copy(item, childPointer(pointer, index)));
    if (!isObject(part)) return respellings.get(pointer) ?? part;
    return objectFrom(entriesOf(part).map(([key, member]) => [key, copy(member, childPointer(pointer, key))]));
  };
  return copy(value, '');
}

/** Replaces each string that misses its `enum` or `const`, but matches exactly one member apart from letter case. */
export function normaliseEnumCase(root: Json, original: Json): { value: Json; notes: CaseNote[] } {
  const evaluator = new Evaluator(root);
  const notes = new Map<string, CaseNote>();
  let value = original;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const failure = evaluator.run(root, value, false) && evaluator.run(root, value, true);
    if (!failure) break;
    const respellings = new Map<string, string>();
    walkFailures(failure, ({ reason, respelling, ambiguous }, pointer) => {
      if (respelling === undefined || ambiguous) return false;
      if (reason && !notes.has(pointer)) {
        respellings.set(pointer, respelling);
        notes.set(pointer, { pointer, from: valueAt(value, toPath(pointer)) as string, to: respelling });
      }
      return true;
    });
    if (respellings.size === 0) break;
    value = respell(value, respellings);
  }
  return { value, notes: [...notes.values()] };
}

import { readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asObject, asString, entriesOf, type Json, type JsonObject, objectFrom } from '../json/value.ts';

const LEAD = 'Must also satisfy: ';

function split(description: string): { prose: string; moved: JsonObject } {
  if (!description.endsWith('}')) return { prose: description, moved: {} };
  const lineStart = description.lastIndexOf('\n') + 1;
  const moved = description.startsWith(`${LEAD}{`, lineStart) && readJson(description.slice(lineStart + LEAD.length));
  return moved
    ? { prose: description.slice(0, lineStart).trimEnd(), moved: asObject(moved) }
    : { prose: description, moved: {} };
}

/** The constraints that `withConstraints` put into a description. */
export function movedConstraints(description: Json | undefined): JsonObject {
  return split(asString(description) ?? '').moved;
}

/** The API cannot enforce these, but the model still reads them on the description's last line. */
export function withConstraints(description: Json | undefined, constraints: JsonObject): string {
  const { prose, moved } = split(asString(description) ?? '');
  const earlier = entriesOf(moved);
  const all = earlier.length === 0 ? constraints : objectFrom([...earlier, ...entriesOf(constraints)]);
  return `${prose}${prose && '\n'}${LEAD}${stringify(all)}`;
}

/** Adds a sentence, ahead of any moved constraints. */
export function withNote(description: Json | undefined, note: string): string {
  const { prose, moved } = split(asString(description) ?? '');
  const text = `${prose}${prose && '\n'}${note}`;
  return Object.keys(moved).length === 0 ? text : withConstraints(text, moved);
}

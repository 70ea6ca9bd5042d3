import { childPointer } from '../json/pointer.ts';
import { asArray, equal, type Json, type JsonObject } from '../json/value.ts';
import { keywordMeant } from '../schema/spelling.ts';
import { appliesTo, KEYWORDS } from '../schema/subset.ts';
import { declaredTypes } from '../schema/types.ts';
import type { ChangeLog } from './changes.ts';
import type { Part } from './parts.ts';
import type { Shape } from './shape.ts';

/** What a shape does not express: notes are kept, constraints move into the description, the rest is left out. */

export function move(shape: Shape, { schema, pointer }: Part, keyword: string, log: ChangeLog): void {
  const value = schema[keyword] as Json;
  shape.moved ??= {};
  const earlier = shape.moved[keyword];
  if (earlier === undefined) shape.moved[keyword] = value;
  else if (!equal(earlier, value)) shape.moved.allOf = [...asArray(shape.moved.allOf), { [keyword]: value }];
  log.add(`${pointer}/${keyword}`, 'unenforced', `\`${keyword}\` moves into the description.`);
}

/** Moves the constraints on values of one type, or with no type those on any value, except those in `handled`. */
export function moveConstraints(
  shape: Shape,
  parts: Part[],
  type: string | undefined,
  log: ChangeLog,
  handled: readonly string[] = [],
): void {
  for (const part of parts) {
    for (const keyword in part.schema) {
      const known = KEYWORDS.get(keyword);
      const isConstraint = known?.support === 'constraint' || known?.support === 'tolerated';
      if (isConstraint && known.type === type && !handled.includes(keyword)) move(shape, part, keyword, log);
    }
  }
}

const KEPT = new Set(['title', 'description', 'default', 'examples', 'contentEncoding', 'contentMediaType']);
const READ_ELSEWHERE = new Set(['nullable', '$defs', 'definitions', '$dynamicRef', '$recursiveRef']);

/** A format such as `int64` says something of a number, and so moves into the description. */
const isNumberFormat = (keyword: string, schema: JsonObject): boolean =>
  keyword === 'format' && declaredTypes(schema).some((type) => type === 'integer' || type === 'number');

/** The notes of all the parts. The first to give one wins, except that descriptions add up. */
export function notesOf(parts: Part[], log: ChangeLog): JsonObject | undefined {
  let notes: JsonObject | undefined;
  for (const { schema, pointer } of parts) {
    for (const keyword in schema) {
      const value = schema[keyword];
      const known = KEYWORDS.get(keyword);
      const support = known?.support;
      const isWellFormed =
        keyword === 'default' || (keyword === 'examples' ? Array.isArray(value) : typeof value === 'string');
      if (KEPT.has(keyword) && isWellFormed) {
        notes ??= {};
        const earlier = notes[keyword];
        if (earlier === undefined) notes[keyword] = value;
        else if (keyword === 'description' && !String(earlier).includes(String(value)))
          notes.description = `${earlier}\n${value}`;
      } else if (keyword === 'example') {
        notes = { examples: [value as Json], ...notes };
        log.add(`${pointer}/example`, 'none', '`example` is sent as `examples`.');
      } else if ((!support || support === 'remark' || support === 'annotation') && !READ_ELSEWHERE.has(keyword)) {
        const meant = !support && keywordMeant(keyword, value);
        const advice = meant ? ` If \`${meant}\` is meant, correct it.` : '';
        log.add(childPointer(pointer, keyword), 'none', `\`${keyword}\` constrains nothing, and is left out.${advice}`);
      } else if (known?.type && !appliesTo(known, declaredTypes(schema)) && !isNumberFormat(keyword, schema)) {
        log.add(
          `${pointer}/${keyword}`,
          'none',
          `\`${keyword}\` is for ${known.type}s and means nothing here, so it is left out.`,
        );
      }
    }
  }
  return notes;
}

import { isScalar, type Json, type JsonObject } from '../json/value.ts';
import { parsePattern } from '../pattern/parse.ts';
import { patternProblems } from '../schema/pattern-support.ts';
import { FORMATS } from '../schema/subset.ts';
import { typeNameOf } from '../schema/types.ts';
import type { ChangeLog } from './changes.ts';
import { move, moveConstraints } from './leftovers.ts';
import type { Part } from './parts.ts';
import { type Shape, scalar, unionOf } from './shape.ts';

/** Escapes such as `\_` are legal only in old JavaScript, and other engines differ on them. */
const LOOSE_SYNTAX = /\\[^dDwWsSnrt\\.+*?()[\]{}|^$/]|[{}]|\\[dws]-|\]/;

export function isSupportedPattern(pattern: Json | undefined): pattern is string {
  if (typeof pattern !== 'string' || patternProblems(pattern).length > 0) return false;
  const parsed = LOOSE_SYNTAX.test(pattern) ? parsePattern(pattern) : undefined;
  return !parsed || ('tree' in parsed && parsed.unicode);
}

export function scalarShape(type: string, parts: Part[], pointer: string, log: ChangeLog): Shape {
  const keywords: JsonObject = { type };
  const shape = scalar(keywords, pointer);
  if (type === 'null' || type === 'boolean') return shape;
  for (const part of parts) {
    const { format, pattern } = part.schema;
    if (format !== undefined) {
      if (type === 'string' && FORMATS.has(format) && (keywords.format ?? format) === format) keywords.format = format;
      else move(shape, part, 'format', log);
    }
    if (pattern !== undefined && type === 'string') {
      if (isSupportedPattern(pattern) && (keywords.pattern ?? pattern) === pattern) keywords.pattern = pattern;
      else move(shape, part, 'pattern', log);
    }
  }
  moveConstraints(shape, parts, type === 'string' ? type : 'number', log);
  return shape;
}

/** The shape of a schema that lists its values. No `types` means any type. */
export function listedShape(
  values: Json[],
  types: readonly string[] | undefined,
  parts: Part[],
  pointer: string,
  log: ChangeLog,
): Shape {
  const scalars = values.filter(isScalar);
  const shapes: Shape[] = [];
  if (scalars.length > 0) {
    const names = new Set(scalars.map(typeNameOf));
    if (names.has('number')) names.delete('integer');
    const [type = 'null'] = names;
    const shape = names.size === 1 ? scalarShape(type, parts, pointer, log) : scalar({}, pointer);
    const isConst = scalars.length === 1 && parts.some(({ schema }) => schema.const !== undefined);
    if (shape.kind === 'scalar' && (names.size > 1 || type !== 'null'))
      Object.assign(shape.keywords, isConst ? { const: scalars[0] } : { enum: scalars });
    if ((types?.length ?? 0) > 1)
      log.add(`${pointer}/type`, 'none', 'The list of types is left out, as the values say the same.');
    shapes.push(shape);
  }
  if (scalars.length < values.length) {
    log.add(pointer, 'unenforced', 'Objects and arrays among the listed values are sent as JSON strings.');
    shapes.push({ kind: 'any', content: { enum: values.filter((value) => !isScalar(value)) }, pointer });
  }
  return unionOf(shapes, pointer);
}

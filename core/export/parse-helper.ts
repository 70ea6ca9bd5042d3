import { asArray, asObject, isObject, type JsonObject, keysOf } from '../json/value.ts';
import { FORMATS, isSupportedMinItems } from '../schema/subset.ts';
import { declaredTypes, listedValues, typeNameOf } from '../schema/types.ts';
import { walk } from '../schema/walk.ts';
import type { ExportJob } from './job.ts';
import { exactParts } from './typescript/exact.ts';

/** What both SDKs' helpers pass on. They move any other keyword into the description, where nothing enforces it. */
const KEPT = new Set(
  'type properties required additionalProperties items enum const anyOf $ref $defs definitions format minItems description title $schema'.split(
    ' ',
  ),
);

function lostInBoth(schema: JsonObject): string | undefined {
  const moved = keysOf(schema).find((key) => !KEPT.has(key));
  if (moved) return `\`${moved}\``;
  if (schema.format !== undefined && !FORMATS.has(schema.format)) return 'this `format`';
  if (schema.minItems !== undefined && !isSupportedMinItems(schema.minItems)) return '`minItems`';
  const types = declaredTypes(schema);
  if (types.includes('object') && schema.additionalProperties !== false) return 'an open object';
  if (types.includes('array') && !isObject(schema.items)) return 'an array of anything';
  return types.length > 0 || schema.$ref || schema.anyOf || listedValues(schema) ? undefined : 'a schema with no type';
}

function lostInPython(schema: JsonObject): string | undefined {
  const values = listedValues(schema);
  if (values?.length === 1) return 'a constant';
  if (new Set(values?.map(typeNameOf)).size > 1) return 'an enum of several types';
  if (schema.$ref && schema.description) return 'a description beside `$ref`';
  const isOptional = (name: string): boolean => !asArray(schema.required).includes(name);
  return keysOf(asObject(schema.properties)).some(isOptional) ? 'an optional property' : undefined;
}

/** Why `messages.parse` would not do what was tested. Undefined where it would. */
export function whyNotParse(job: ExportJob, language: 'python' | 'typescript'): string | undefined {
  const { output, body } = job;
  if (!output) return 'there is no output schema';
  if (body.tools) return 'it would read the text before a tool call as the answer';
  if (output.isAdapted) return 'the SDK would not send the adapted schema';
  if (asObject(output.sent).type !== 'object') return 'the root is not an object';
  if (language === 'typescript' && exactParts(job).length > 0) return 'the SDK would round a number or reorder keys';
  for (const { schema } of walk(output.sent)) {
    if (!isObject(schema)) continue;
    const lost = lostInBoth(schema) ?? (language === 'python' ? lostInPython(schema) : undefined);
    if (lost) return `the SDK would not send ${lost} as it is`;
  }
  return undefined;
}

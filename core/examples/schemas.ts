import type { Draft } from '../draft/draft.ts';
import { pretty } from '../json/stringify.ts';
import type { Json, JsonObject } from '../json/value.ts';
import { closedObject } from '../schema/rewrites.ts';

export const object = (properties: Record<string, Json>, required?: string[]): JsonObject =>
  closedObject(Object.entries(properties), required);
export const text = (description?: string, more: JsonObject = {}): JsonObject => ({
  type: 'string',
  ...(description && { description }),
  ...more,
});
export const list = (items: Json, more: JsonObject = {}): JsonObject => ({ type: 'array', ...more, items });
export const oneOf = (...values: string[]): JsonObject => ({ type: 'string', enum: values });

/** A schema with no schemas inside it goes on one line, where it fits, as people write it. */
export function written(schema: Json): string {
  const onOneLine = (block: string): string => {
    const line = block.replace(/\n\s*/g, ' ');
    return line.length <= 52 ? line : block;
  };
  return `${pretty(schema).replace(/\{[^{}]*\}/g, onOneLine)}\n`;
}

export const output = (schema: Json): Draft['output'] => ({ enabled: true, schema: written(schema) });

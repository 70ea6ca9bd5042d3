import type { Path } from '../json/pointer.ts';
import { type JsonNode, positionFinder } from '../json/tree.ts';
import type { Json, JsonObject } from '../json/value.ts';
import type { Where } from '../rules/request-context.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export type ImportOptions = { fileName?: string; as?: 'schema' | 'sample' };

export type FoundSchema = {
  name: string;
  /** On demand, as each of a thousand OpenAPI components may take most of the others with it. */
  read(): { schema: Json; notes: string[] };
  /** Where the schema stands whole in the user's text. */
  node?: JsonNode;
  /** Where a part of a schema that was put together stands in the user's text. */
  nodeAt?: (path: Path) => JsonNode;
};

/** `tool` is in Claude's form, and `node` is its schema in the user's text. */
export type FoundTool = { tool: JsonObject; node?: JsonNode; nameNode?: JsonNode };

/** Another way to read the same text: the option that asks for it, and its name for people. */
export type OtherReading = { as: ImportOptions['as']; name: string };

/** `form` is for people: "JSON Schema in YAML". */
export type Described = { form: string; notes: string[]; other?: OtherReading };

/** The choices are `peers` (one must be chosen), `ranked` (the first is the likeliest) or `readings` of samples. */
export type Choices = 'peers' | 'ranked' | 'readings';

export type Ambiguous = { kind: 'ambiguous'; message: string };
export type Failed = { kind: 'error'; message: string; line?: number; column?: number; other?: OtherReading };

/** What a text holds. */
export type Found =
  | (Described & { kind: 'schemas'; schemas: FoundSchema[]; choices: Choices })
  | (Described & { kind: 'tools'; tools: FoundTool[] })
  | (Described & { kind: 'request'; body: JsonObject; where: Where; node?: JsonNode })
  | (Described & { kind: 'snapshot'; snapshot: Snapshot })
  | Ambiguous
  /** `json` is the stretch of the text that was meant as JSON. */
  | (Failed & { json?: { start: number; end: number } });

export const failed = (message: string, line?: number): Failed => ({ kind: 'error', message, line });

export const failedAt = (message: string, text: string, offset: number): Failed => ({
  ...failed(message),
  ...positionFinder(text)(offset),
});

/** Blanks what comes before a stretch, so that every offset and line in it stays that of the whole text. */
export const isolate = (text: string, start: number, end: number = text.length): string =>
  text.slice(0, start).replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length)) + text.slice(start, end);

export const wholeSchema = (name: string, schema: Json, node?: JsonNode): FoundSchema => ({
  name,
  node,
  read: () => ({ schema, notes: [] }),
});

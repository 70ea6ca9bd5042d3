import type { Path } from '../json/pointer.ts';
import { type JsonNode, positionFinder } from '../json/tree.ts';
import type { Json, JsonObject } from '../json/value.ts';
import type { CallOptions } from '../rules/request-context.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export type ImportOptions = {
  fileName?: string;
  as?: 'schema' | 'sample';
  /** Gives a file that the source imports, by its path from the source's folder (`item.ts`, `../models/item.py`). */
  readFile?(relativePath: string): Promise<string | undefined>;
  /** Set only by `--python`, as it runs the user's code in their own interpreter. It answers in JSON. */
  runPython?(request: { fileName: string; source: string; expressions: { text: string }[] }): Promise<string>;
};

/** How a program sends a schema: through an SDK helper, which rewrites it first, or directly. `by` names the call. */
export type Sending = { via: 'helper' | 'direct'; by: string };

export type FoundSchema = {
  name: string;
  /**
   * On demand, as each of a thousand OpenAPI components may take most of the others with it.
   * `unread` names the parts of its source that the schema lacks. `sent` is what the API gets, where that differs.
   */
  read(): { schema: Json; notes: string[]; unread?: string[]; sent?: Json };
  /** Set where the source shows how it is sent. */
  sending?: Sending;
  /** Set for a tool's input schema. */
  tool?: { strict: boolean };
  /** Where the schema stands whole in the user's text. */
  node?: JsonNode;
  /** Where a part of a schema that was put together stands in the user's text. */
  nodeAt?: (path: Path) => JsonNode;
};

/** Components that each refer to many others, as the `$defs` of one `schema`. `members` has each without what it refers to. */
export type Linked = Pick<FoundSchema, 'nodeAt'> & {
  schema: Json;
  unread: string[];
  members: (Pick<FoundSchema, 'name' | 'nodeAt'> & { schema: Json })[];
};

/** For work on all of a text's schemas: those that are cheap to read one by one, and the rest. */
export type Split = { separate: FoundSchema[]; linked?: Linked };

/** `tool` is in Claude's form, and `node` is its schema in the user's text. */
export type FoundTool = { tool: JsonObject; node?: JsonNode; nameNode?: JsonNode };

/** Another way to read the same text: the option that asks for it, and its name for people. */
export type OtherReading = { as: ImportOptions['as']; name: string };

export type Described = {
  /** For people: "JSON Schema in YAML". */
  form: string;
  /** Set for a schema in JSON with nothing around it, whose form needs no mention. */
  isPlainSchema?: boolean;
  notes: string[];
  /** Those of `notes` that are about comments, trailing commas and repeated keys. */
  syntaxNotes?: string[];
  /** Names the text's other schemas, which were not read. */
  skipped?: string[];
  other?: OtherReading;
};

/** The choices are `peers` (one must be chosen), `ranked` (the first is the likeliest) or `readings` of samples. */
export type Choices = 'peers' | 'ranked' | 'readings';

export type Ambiguous = { kind: 'ambiguous'; message: string };
/** An error or a reply from the API, to be explained. `message` says so to a caller that wants a schema. */
export type Reply = { kind: 'reply'; text: string; message: string };
export type Failed = {
  kind: 'error';
  message: string;
  line?: number;
  column?: number;
  other?: OtherReading;
  cause?: 'not-yaml' | 'body-elsewhere';
};

/** What a text holds. */
export type Found =
  | (Described & {
      kind: 'schemas';
      schemas: FoundSchema[];
      choices: Choices;
      split?: () => Split;
      /** The index of the one to preselect, if not the first. */
      likeliest?: () => number;
    })
  | (Described & { kind: 'tools'; tools: FoundTool[] })
  | (Described & { kind: 'request'; body: JsonObject; where: CallOptions; node?: JsonNode })
  | (Described & { kind: 'snapshot'; snapshot: Snapshot })
  | Ambiguous
  | Reply
  /** `json` is the range of the text that was meant as JSON. */
  | (Failed & { json?: { start: number; end: number } });

export const failed = (message: string, line?: number): Failed => ({ kind: 'error', message, line });

export const lineAt = (text: string, offset: number): number => positionFinder(text)(offset).line;

export const failedAt = (message: string, text: string, offset: number): Failed => ({
  ...failed(message),
  ...positionFinder(text)(offset),
});

/** Blanks what comes before a range, so that every offset and line in it stays that of the whole text. */
export const isolate = (text: string, start: number, end: number = text.length): string =>
  text.slice(0, start).replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length)) + text.slice(start, end);

export const wholeSchema = (name: string, schema: Json, node?: JsonNode): FoundSchema => ({
  name,
  node,
  read: () => ({ schema, notes: [] }),
});

import type { Draft } from '../draft/draft.ts';
import type { FoundSchema } from '../import/found.ts';
import type { Path } from '../json/pointer.ts';
import type { Position } from '../json/tree.ts';

/** Gives undefined for a file that is not there, and throws to refuse one. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

export type Place = { file: string } & Partial<Position>;

export type Problem = Place & {
  code: 'syntax' | 'unknown-key' | 'value' | 'missing-file' | 'unreadable-file' | 'schema' | 'table';
  message: string;
  /** The path of a file that is not there. */
  missing?: string;
};

export const describeProblem = ({ file, line, column, message }: Problem): string =>
  `${[file, line, column].filter(Boolean).join(':')}: ${message}`;

/** Where a schema is kept. */
export type SchemaOrigin = Pick<FoundSchema, 'sending'> & {
  path: string;
  name?: string;
  isInline: boolean;
  /** Inline, or a file of plain JSON whose text is the draft's. */
  isWritable: boolean;
  /** The place in `path` of a part of the schema, where that is known. */
  positionOf?: (path: Path) => Position;
};

export type Loaded = {
  path: string;
  text: string;
  draft: Draft;
  /** Documents of the table that cannot be read. The draft opens, and cannot be run. */
  problems: Problem[];
  notes: string[];
  /** By `OUTPUT_ID`, or the id of a tool or variant. */
  schemas: Record<string, SchemaOrigin>;
  table?: { path: string; isWritable: boolean };
  /** The schema files and the table as they were read, by path. */
  texts: Map<string, string>;
  /** Paths by hash. */
  attachments: Map<string, string>;
};

export type NotLoaded = { draft?: undefined; problems: Problem[] };

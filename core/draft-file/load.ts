import { MEDIA_TYPES, mediaTypeOf, sizeProblem } from '../api/files.ts';
import { type Table, TableError } from '../cases/grid.ts';
import { isWorkbookName } from '../cases/sheets.ts';
import { ENCODING_ADVICE, readTable } from '../cases/table.ts';
import { type Cases, type Draft, type FileRef, newDraft, STARTER_SCHEMA } from '../draft/draft.ts';
import { fileNamed, fileNameIn } from '../draft/placeholders.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';
import { hashOf } from '../import/bytes.ts';
import type { ImportOptions } from '../import/found.ts';
import { withLf } from '../import/notes.ts';
import type { Path } from '../json/pointer.ts';
import { pretty } from '../json/stringify.ts';
import { type JsonNode, nearestNode, type Position, positionFinder } from '../json/tree.ts';
import { entriesOf } from '../json/value.ts';
import { exceedsBytes, megabytes } from '../limits.ts';
import type { Attachment, DraftFile, SchemaKeys } from './format.ts';
import type { Loaded, NotLoaded, Problem, ReadFile } from './loaded.ts';
import { stemOf } from './name.ts';
import { extensionOf, resolvePath } from './paths.ts';
import { readSchemaSource, splitReference } from './schema-source.ts';
import { validate } from './validate.ts';
import { YamlError, yamlTree } from './yaml-tree.ts';

export type LoadOptions = Pick<ImportOptions, 'runPython'> & {
  /** For a caller that has another table. */
  skipsTable?: boolean;
  /** For a caller that reads the table's file itself, as it may be too large for `read`. It throws a `TableError`. */
  readTable?: (path: string, draft: Draft, onSkipped: (note: string) => void) => Promise<Table>;
};

const MAX_BYTES = 8 * 2 ** 20;
export const EMPTY_TOOL_SCHEMA = `${pretty({ type: 'object', properties: {}, additionalProperties: false })}\n`;

/** Throws unless the bytes are UTF-8. The byte order mark stays, to be written back. */
export const decode = (bytes: Uint8Array): string =>
  new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);

const jsonText = (value: unknown): string | undefined =>
  value === undefined || typeof value === 'string' ? value : pretty(value);

/** Gives the place in a draft file of a path of keys, or of the nearest value that is there. */
export function keyLocator(text: string, root: JsonNode = yamlTree(withLf(text))): (path: Path) => Position {
  const positionOf = positionFinder(withLf(text));
  return (path) => positionOf(nearestNode(root, path).keyStart);
}

/** One after another, so that problems come in the file's order and one document is in memory at a time. */
async function mapInTurn<T, U>(items: T[], change: (item: T, index: number) => Promise<U>): Promise<U[]> {
  const results: U[] = [];
  for (const [index, item] of items.entries()) results.push(await change(item, index));
  return results;
}

class Loader {
  private readonly found: Omit<Loaded, 'path' | 'text' | 'draft'> = {
    problems: [],
    notes: [],
    schemas: {},
    texts: new Map(),
    attachments: new Map(),
  };

  constructor(
    private readonly path: string,
    private readonly locate: (path: Path) => Position,
    private readonly read: ReadFile,
    private readonly options: LoadOptions,
  ) {}

  private report(at: Path, code: Problem['code'], message: string, more?: Partial<Problem>): undefined {
    this.found.problems.push({ file: this.path, ...this.locate(at), code, message, ...more });
    return undefined;
  }

  private async bytes(path: string, at: Path): Promise<Uint8Array | undefined> {
    try {
      return (
        (await this.read(path)) ??
        this.report(at, 'missing-file', `The file \`${path}\` is missing.`, { missing: path })
      );
    } catch (error) {
      return this.report(at, 'unreadable-file', `Cannot read \`${path}\`: ${(error as Error).message}.`);
    }
  }

  private async text(path: string, at: Path, advice = 'Save it as UTF-8'): Promise<string | undefined> {
    const bytes = await this.bytes(path, at);
    try {
      if (bytes) this.found.texts.set(path, decode(bytes));
      return this.found.texts.get(path);
    } catch {
      return this.report(at, 'unreadable-file', `Cannot read \`${path}\`: it is not UTF-8 text. ${advice}.`);
    }
  }

  private async schema(id: string, keys: SchemaKeys, outer: Path): Promise<{ schema?: string; unread?: string[] }> {
    const { schema, schemaText, unread } = keys;
    const at = [...outer, schemaText === undefined ? 'schema' : 'schemaText'];
    if (schema === undefined && schemaText === undefined) return { unread };
    if (schemaText !== undefined || typeof schema !== 'string' || /^\s*\{/.test(schema)) {
      const positionOf = (within: Path): Position => this.locate([...at, ...within]);
      this.found.schemas[id] = { path: this.path, isInline: true, isWritable: true, positionOf };
      return { schema: schemaText ?? (typeof schema === 'string' ? schema : `${pretty(schema)}\n`), unread };
    }
    const [written, name] = splitReference(schema);
    const path = resolvePath(this.path, written);
    const text = await this.text(path, at);
    if (text === undefined) return {};
    // An import that cannot be read is reported by the reader of the source, as a part that the schema lacks.
    const readFile = (relative: string): Promise<string | undefined> =>
      this.read(resolvePath(path, relative))
        .then((bytes) => bytes && decode(bytes))
        .catch(() => undefined);
    const source = await readSchemaSource(path, name, text, { runPython: this.options.runPython, readFile });
    if ('message' in source) {
      const { message, line, column } = source;
      if (line) this.report(at, 'schema', message, { file: path, line, column });
      else this.report(at, 'schema', `Cannot take a schema from \`${path}\`. ${message}`);
      return {};
    }
    this.found.schemas[id] = source.origin;
    this.found.notes.push(...source.notes.map((note) => `${path}: ${note}`));
    const parts = [...(unread ?? []), ...source.unread];
    return { schema: source.text, unread: parts.length > 0 ? parts : unread };
  }

  private async attachment(entry: Attachment, at: Path, from = this.path): Promise<FileRef[]> {
    const given = typeof entry === 'string' ? { path: entry } : entry;
    const path = resolvePath(from, given.path);
    const refuse = (why: string): FileRef[] => this.report(at, 'unreadable-file', `The file \`${path}\` ${why}.`) ?? [];
    const byName = MEDIA_TYPES[extensionOf(path)];
    if (!byName) return refuse('is not a JPEG, PNG, GIF, WebP or PDF file');
    const bytes = await this.bytes(path, at);
    if (!bytes) return [];
    const mediaType = given.mediaType ?? mediaTypeOf(bytes) ?? byName;
    const tooLarge = sizeProblem(mediaType, bytes.length);
    if (tooLarge) return refuse(tooLarge);
    const hash = await hashOf(bytes as Uint8Array<ArrayBuffer>);
    this.found.attachments.set(hash, path);
    return [{ hash, name: given.name ?? path.replace(/^.*\//, ''), mediaType, size: bytes.length }];
  }

  private async attachments(entries: Attachment[] | undefined, at: Path): Promise<FileRef[]> {
    return (await mapInTurn(entries ?? [], (entry, index) => this.attachment(entry, [...at, index]))).flat();
  }

  private async table(path: string, draft: Draft): Promise<Table | undefined> {
    const isWorkbook = isWorkbookName(path);
    this.found.table = { path, isWritable: !isWorkbook };
    const onSkipped = (note: string): void => void this.found.notes.push(`${path}: ${note}`);
    try {
      if (this.options.readTable) return await this.options.readTable(path, draft, onSkipped);
      const content = await (isWorkbook ? this.bytes(path, ['cases']) : this.text(path, ['cases'], ENCODING_ADVICE));
      if (content === undefined) return undefined;
      const source =
        typeof content === 'string' ? content : await (await import('../cases/workbook.ts')).readWorkbook(content);
      return readTable(source, draft, onSkipped);
    } catch (error) {
      if (!(error instanceof TableError)) throw error;
      return this.report(['cases'], 'table', `Cannot read the table \`${path}\`. ${error.message}`);
    }
  }

  private async draft(file: DraftFile): Promise<Draft> {
    const base = newDraft();
    const { schema, unread } = await this.schema(OUTPUT_ID, file, []);
    const tools = await mapInTurn(file.tools ?? [], async (tool, index) => {
      const id = `tool-${index + 1}`;
      const { name, description = '', strict = false, result, extra } = tool;
      const { schema = EMPTY_TOOL_SCHEMA, unread } = await this.schema(id, tool, ['tools', index]);
      return { id, name, description, strict, schema, unread, result, extra: jsonText(extra) };
    });
    const messages = await mapInTurn(file.messages, async ({ content = '', files, blocks, ...rest }, index) => ({
      id: `message-${index + 1}`,
      ...rest,
      text: content,
      files: await this.attachments(files, ['messages', index, 'files']),
      blocks: jsonText(blocks),
    }));
    const variants = await mapInTurn(file.variants ?? [], async (variant, index) => {
      const id = `variant-${index + 1}`;
      const { schemaText: _, ...rest } = variant;
      const { schema, unread = [] } = await this.schema(id, variant, ['variants', index]);
      // A variant has no place for a warning, and must not be compared as if it were whole.
      for (const part of unread)
        this.report(['variants', index, 'schema'], 'schema', `The source was only partly read. ${part}`);
      return { id, ...rest, schema };
    });
    const { checks, fit, enforced, cache, betas, sourcesOff, inputOmitted, match, repeats, monthlyVolume } = file;
    return {
      ...base,
      title: file.title ?? stemOf(this.path),
      model: file.model ?? base.model,
      location: file.location ?? base.location,
      output: { enabled: schema !== undefined && file.jsonOutput !== false, schema: schema ?? STARTER_SCHEMA, unread },
      tools,
      adapt: file.adapt ?? (fit !== undefined || base.adapt),
      depth: file.depth ?? base.depth,
      system: file.system ?? '',
      messages,
      settings: { ...base.settings, ...file.settings },
      extra: jsonText(file.extra) ?? '',
      checks:
        checks && !Array.isArray(checks)
          ? entriesOf(checks).map(([name, expression]) => ({ name, expression: String(expression) }))
          : checks,
      variants: file.variants && variants,
      report: file.report,
      ...{ fit, enforced, cache, betas, sourcesOff, inputOmitted, match, repeats, monthlyVolume },
    };
  }

  async load(file: DraftFile, text: string): Promise<Loaded | NotLoaded> {
    const draft = await this.draft(file);
    const tablePath = file.cases === undefined ? this.path : resolvePath(this.path, file.cases);
    const table = file.table ?? (file.cases === undefined ? undefined : await this.table(tablePath, draft));
    const files = await this.attachments(file.documents, ['documents']);
    const opens = this.found.problems.length === 0;
    if (table) {
      const selected = Math.max(Math.min(file.selectedCase ?? 1, table.rows.length) - 1, 0);
      const cases: Cases = { ...table, files: [], selected };
      for (const name of new Set(cases.rows.map((row) => fileNameIn(cases, row))))
        if (name && !fileNamed({ ...cases, files }, name))
          cases.files.push(
            ...(await this.attachment({ path: name, name }, [file.table ? 'table' : 'cases'], tablePath)),
          );
      draft.cases = { ...cases, files: [...cases.files, ...files] };
    }
    return opens ? { ...this.found, path: this.path, text, draft } : { problems: this.found.problems };
  }
}

/** Reads a draft file and all that it names. `read` is given paths that start where `path` does. */
export async function loadDraftFile(
  path: string,
  text: string,
  read: ReadFile,
  options: LoadOptions = {},
): Promise<Loaded | NotLoaded> {
  if (exceedsBytes(text, MAX_BYTES))
    return { problems: [{ file: path, code: 'syntax', message: `It is over the limit of ${megabytes(MAX_BYTES)}.` }] };
  let root: JsonNode;
  try {
    root = yamlTree(withLf(text));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const position = positionFinder(withLf(text))(error.offset);
    return { problems: [{ file: path, ...position, code: 'syntax', message: error.message }] };
  }
  const locate = keyLocator(text, root);
  const problems = validate(root).map(({ path: at, ...problem }) => ({ file: path, ...locate(at), ...problem }));
  if (problems.length > 0) return { problems: problems.sort((a, b) => a.line - b.line) };
  // The tree's own value, as a parsed copy would lose the order of keys such as "2".
  const file = root.value as DraftFile;
  const { cases: _, table: __, documents: ___, ...withoutTable } = file;
  return new Loader(path, locate, read, options).load(options.skipsTable ? withoutTable : file, text);
}

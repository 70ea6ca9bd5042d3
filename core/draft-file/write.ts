import type { Table } from '../cases/grid.ts';
import { tableFile } from '../cases/labels-file.ts';
import { type Cases, type Draft, newDraft, STARTER_SCHEMA } from '../draft/draft.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';
import { withLf } from '../import/notes.ts';
import { pretty } from '../json/stringify.ts';
import { asArray, isObject, type JsonObject, objectFrom } from '../json/value.ts';
import { arranged, deeplyArranged, exactJson, jsonField } from './arrange.ts';
import { AttachmentPaths } from './attachment-paths.ts';
import type { DraftFile, SchemaKeys } from './format.ts';
import { FreePaths } from './free-paths.ts';
import { withLineEndsOf } from './line-ends.ts';
import { EMPTY_TOOL_SCHEMA } from './load.ts';
import type { Loaded, SchemaOrigin } from './loaded.ts';
import { stemOf } from './name.ts';
import { pairItems } from './pairing.ts';
import { relativePath, resolvePath, safeName } from './paths.ts';
import { editTable, tableIn } from './table-edit.ts';
import { editYaml, isSame } from './yaml-edit.ts';
import { yamlOf } from './yaml-text.ts';
import { yamlTree } from './yaml-tree.ts';

export type WriteOptions = {
  /** Whether a path is taken, so that no new file replaces another. */
  exists?: (path: string) => boolean;
  /** Lets a changed table that came from a workbook go to a new text file, which `cases` then names. */
  replacesWorkbook?: boolean;
  /** Keeps every schema that has no file yet within the draft file. */
  inlinesSchemas?: boolean;
};

export type Written = {
  /** The new text of the files that change or are new. */
  files: Map<string, string>;
  /** Attachments that have no file yet, and where the draft file now expects them. */
  added: { path: string; hash: string }[];
  /** Changes that were not saved. All others were. */
  refused: { code: 'read-only-schema' | 'workbook'; path: string; message: string }[];
};

const tableOf = (cases: Cases | undefined): Table | undefined => cases && { columns: cases.columns, rows: cases.rows };

class Writer {
  readonly written: Written;
  private readonly paths: FreePaths;
  private readonly attachments: AttachmentPaths;
  private readonly stem: string;

  constructor(
    private readonly path: string,
    private readonly loaded: Loaded | undefined,
    private readonly draft: Draft,
    private readonly options: WriteOptions,
  ) {
    this.stem = safeName(stemOf(path));
    this.paths = new FreePaths(
      path,
      loaded ? [...loaded.attachments.values(), ...loaded.texts.keys()] : [],
      options.exists,
    );
    this.attachments = new AttachmentPaths(path, loaded, this.paths);
    this.written = { files: new Map(), added: this.attachments.added, refused: [] };
  }

  private newFile(name: string, extension: string, text: string): string {
    const path = this.paths.claimNumbered(name, extension);
    this.written.files.set(path, text);
    return relativePath(this.path, path);
  }

  /** `before` is the text that was loaded from `old`, and `name` that of a new file. */
  private schema(
    text: string | undefined,
    before: string | undefined,
    old: SchemaKeys,
    id: string | undefined,
    name: string,
  ): SchemaKeys {
    const { schema, schemaText } = old;
    const origin: SchemaOrigin | undefined = this.loaded?.schemas[id ?? ''];
    if (text === undefined) return {};
    if (text === before) return { schema, schemaText };
    const fitsFile = !/\r|^\ufeff|\p{Surrogate}/u.test(text);
    if (origin && !origin.isInline) {
      const { path } = origin;
      const edited = withLineEndsOf(this.loaded?.texts.get(path) ?? '', withLf(text));
      // Two schemas may name one file, which can take the text of only one.
      if (origin.isWritable && (this.written.files.get(path) ?? edited) !== edited) return { schema, schemaText: text };
      if (origin.isWritable) this.written.files.set(path, edited);
      else
        this.written.refused.push({
          code: 'read-only-schema',
          path,
          message: `This schema comes from ${path}. Change it there.`,
        });
      return { schema };
    }
    if (!this.loaded && fitsFile && !this.options.inlinesSchemas)
      return { schema: this.newFile(`${this.stem}${name}`, '.schema.json', text) };
    const value = exactJson(text);
    if (typeof schema === 'string' && /^\s*\{/.test(schema) && /^\s*\{/.test(text)) return { schema: text };
    if (isObject(value) && typeof schema !== 'string' && (this.loaded || `${pretty(value)}\n` === text))
      return { schema: value };
    // The mapping stays meanwhile, so that its comments outlast a typo.
    return { schema, schemaText: text };
  }

  private table(old: Partial<DraftFile>): Pick<DraftFile, 'cases' | 'table'> {
    const { loaded, draft } = this;
    const table = tableOf(draft.cases);
    if (!table) return {};
    if (isSame(table, tableOf(loaded?.draft.cases))) return { cases: old.cases, table: old.table };
    const origin = loaded?.table;
    if (origin?.isWritable && loaded) {
      const text = editTable(origin.path, loaded.texts.get(origin.path) ?? '', loaded.draft, table, draft);
      if (text !== undefined) this.written.files.set(origin.path, text);
      return { cases: old.cases, table: text === undefined ? table : undefined };
    }
    if (origin && !origin.isWritable && !this.options.replacesWorkbook) {
      const message = `${origin.path} is a workbook, which is never rewritten. Save the table as CSV to keep its changes.`;
      this.written.refused.push({ code: 'workbook', path: origin.path, message });
      return { cases: old.cases };
    }
    const { text, extension } = tableFile(table);
    if ((old.table && old.cases === undefined) || !isSame(tableIn(text, draft), table))
      return { cases: old.cases, table };
    const name = origin ? relativePath(this.path, origin.path).replace(/\.\w+$/, '') : this.stem;
    return { cases: this.newFile(name, `.${extension}`, text) };
  }

  /** What Import reports of a source each time need not be kept. */
  private unread(parts: string[] | undefined, old: SchemaKeys, id: string | undefined): string[] | undefined {
    return this.loaded?.schemas[id ?? '']?.isWritable === false ? old.unread : parts;
  }

  private tools(old: DraftFile['tools'] = []): JsonObject[] {
    const before = this.loaded?.draft.tools ?? [];
    const pairs = pairItems(
      before,
      this.draft.tools,
      ({ name }) => name,
      ({ schema }) => schema,
    );
    return this.draft.tools.map(({ name, description, strict, schema, unread, result, extra }, index) => {
      const [was, had] = [before[pairs[index] ?? -1], old[pairs[index] ?? -1]];
      const fields = {
        ...{ name, description, strict },
        ...this.schema(schema, was?.schema ?? EMPTY_TOOL_SCHEMA, had ?? {}, was?.id, `.${safeName(name)}`),
        unread: this.unread(unread, had ?? {}, was?.id),
        result,
        extra: jsonField(extra, had?.extra, isObject),
      };
      return arranged(fields, had, { description: '', strict: false });
    });
  }

  private messages(old: DraftFile['messages'] = []): JsonObject[] {
    const before = this.loaded?.draft.messages ?? [];
    const pairs = pairItems(before, this.draft.messages, ({ role, text }) => role + text);
    return this.draft.messages.map(({ role, text, files, blocks, context, literal, simulated, sample }, index) => {
      const [was, had] = [before[pairs[index] ?? -1], old[pairs[index] ?? -1]];
      const fields = {
        role,
        content: text,
        files: this.attachments.entries(files, had?.files, was?.files),
        blocks: jsonField(blocks, had?.blocks, Array.isArray),
        ...{ context, literal, simulated, sample },
      };
      return arranged(fields, had, { files: [], ...(had && { content: '' }) });
    });
  }

  private variants(old: DraftFile['variants'] = []): JsonObject[] | undefined {
    const before = this.loaded?.draft.variants ?? [];
    const { variants } = this.draft;
    const pairs = pairItems(
      before,
      variants ?? [],
      ({ id: _, ...rest }) => JSON.stringify(arranged(rest, undefined)),
      ({ schema }) => schema,
    );
    return variants?.map(({ model, effort, system, prompt, schema, toolDescriptions }, index) => {
      const [was, had] = [before[pairs[index] ?? -1], old[pairs[index] ?? -1]];
      const keys = this.schema(schema, was?.schema, had ?? {}, was?.id, `.variant-${index + 1}`);
      const descriptions = toolDescriptions && arranged(toolDescriptions, had?.toolDescriptions);
      return arranged({ model, effort, system, prompt, ...keys, toolDescriptions: descriptions }, had);
    });
  }

  document(old: Partial<DraftFile>): JsonObject {
    const { draft, loaded } = this;
    const { title, model, location, adapt, depth, cache, output, system, betas, cases, checks, match } = draft;
    const base = newDraft();
    const hadSchema = old.schema !== undefined || old.schemaText !== undefined;
    const needsSchema = hadSchema || output.enabled || output.schema !== STARTER_SCHEMA;
    const before = hadSchema ? loaded?.draft.output.schema : undefined;
    const table = this.table(old);
    const tablePath = table.cases === undefined ? this.path : resolvePath(this.path, table.cases);
    const named = new Map(checks?.map(({ name, expression }) => [name, expression]));
    const { anthropic_version, max_tokens, stream } = base.settings;
    // Choosing a case to look at is no change to commit.
    const selected = loaded && old.selectedCase === undefined ? 0 : cases?.selected;
    const fields = {
      ...{ formwork: 1, title, model, location, adapt, depth, fit: draft.fit, enforced: draft.enforced, cache },
      ...this.schema(needsSchema ? output.schema : undefined, before, old, OUTPUT_ID, ''),
      unread: this.unread(output.unread, old, OUTPUT_ID),
      jsonOutput: needsSchema ? output.enabled : old.jsonOutput,
      system,
      messages: this.messages(old.messages),
      tools: this.tools(old.tools),
      settings: deeplyArranged(draft.settings, old.settings, {
        anthropic_version,
        stream,
        ...(loaded && { max_tokens }),
      }),
      betas,
      extra: jsonField(draft.extra, old.extra, isObject),
      ...table,
      documents: cases ? this.attachments.documents(cases, tablePath, old.documents) : old.documents,
      selectedCase: selected === loaded?.draft.cases?.selected && loaded ? old.selectedCase : (selected ?? 0) + 1,
      match: match && arranged(match, old.match),
      checks:
        checks && named.size === checks.length && !Array.isArray(old.checks)
          ? objectFrom(named)
          : checks?.map((check, index) => arranged(check, asArray(old.checks)[index] as object)),
      variants: this.variants(old.variants),
      ...{ repeats: draft.repeats, monthlyVolume: draft.monthlyVolume },
      report: draft.report && arranged(draft.report, old.report),
      ...{ sourcesOff: draft.sourcesOff, inputOmitted: draft.inputOmitted, notes: old.notes },
    };
    return arranged(fields, old, {
      // A new file names its model, so that a later release's default does not change it.
      ...(loaded && { title: stemOf(this.path), model: base.model }),
      adapt: draft.fit !== undefined || base.adapt,
      ...{ location: base.location, depth: base.depth, jsonOutput: true, system: '', tools: [] },
      ...{ settings: {}, extra: '', documents: [], selectedCase: 1 },
    });
  }
}

/**
 * The files that hold `draft`, given those that it was loaded from, or only the path of a new draft file. Items are
 * paired with the file's by their content, so their ids do not matter.
 */
export function writeDraftFile(from: Loaded | { path: string }, draft: Draft, options: WriteOptions = {}): Written {
  const loaded = 'draft' in from ? from : undefined;
  const writer = new Writer(from.path, loaded, draft, options);
  const { written } = writer;
  if (!loaded) written.files.set(from.path, yamlOf(writer.document({})));
  else {
    const text = withLf(loaded.text);
    const edited = editYaml(text, writer.document(yamlTree(text).value as DraftFile));
    if (edited !== text) written.files.set(from.path, withLineEndsOf(loaded.text, edited));
    for (const [path, before] of loaded.texts) if (written.files.get(path) === before) written.files.delete(path);
  }
  return written;
}

import { parseArgs } from 'node:util';
import { type Adaptation, adaptAll, complexityOf } from '../../core/adapt/adapt.ts';
import { AdaptError, MAX_UNROLLING_DEPTH } from '../../core/adapt/changes.ts';
import { DEFAULT_MODEL } from '../../core/api/models.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { enforcedIn } from '../../core/draft/fit.ts';
import { schemasOfDraft } from '../../core/draft/schemas.ts';
import { unreadFinding, unreadOf } from '../../core/draft/unread.ts';
import { isDraftFileName } from '../../core/draft-file/name.ts';
import type { Found } from '../../core/import/found.ts';
import { modernise } from '../../core/import/modernise.ts';
import { listed } from '../../core/import/notes.ts';
import { pretty, stringify } from '../../core/json/stringify.ts';
import { type Json, type JsonObject, objectFrom } from '../../core/json/value.ts';
import { exceedsBytes, LIMITS, megabytes } from '../../core/limits.ts';
import { WEIGHTS } from '../../core/rules/budgets.ts';
import { SchemaDocument } from '../../core/rules/document.ts';
import { toFinding } from '../../core/rules/finding.ts';
import { inspectSchemas, schemasOf } from '../../core/rules/inspect.ts';
import { readText } from '../../core/rules/read-text.ts';
import { requestContext } from '../../core/rules/request-context.ts';
import { UsageError } from '../usage-error.ts';
import { fitAccount, formatScore } from './fit-notes.ts';
import {
  checkForm,
  checkWhere,
  FORM_OPTIONS,
  fileProblem,
  pickByName,
  printError,
  printNotes,
  readInput,
  recogniseFile,
  WHERE_OPTIONS,
} from './input.ts';

const OPTIONS = {
  ...WHERE_OPTIONS,
  ...FORM_OPTIONS,
  tool: { type: 'boolean' },
  depth: { type: 'string' },
  fit: { type: 'string' },
} as const;

type Flags = { tool?: boolean; name?: string; as?: string; python?: string };
type Source = {
  name: string;
  schema: Json;
  use: 'output' | 'tool';
  strict: boolean;
  unread?: string[];
  enforced?: readonly string[];
};
type Contents = {
  sources: Source[];
  notes: string[];
  model?: string;
  depth?: number;
  fit?: number;
  skipped?: string[];
};
type Settings = { model: string; depth?: number; fit?: number };

const sourcesOfBody = (body: JsonObject): Source[] =>
  schemasOf(requestContext(body, {})).map(({ root, usage: { label = 'output', use, strict } }) => ({
    name: label,
    schema: root,
    use,
    strict,
  }));

function contentsOfDraft(file: string, draft: Draft, notes: string[]): Contents {
  const sources = schemasOfDraft(draft).map(({ id, label, text, options: { use, strict } }): Source => {
    const { root, rawFindings } = readText(text, 'schema');
    if (!root) throw fileProblem(file, `${label}: ${rawFindings[0]?.details.message}`);
    return {
      name: use === 'tool' ? label : 'output',
      schema: root.value,
      use,
      strict,
      unread: unreadOf(draft, id),
      enforced: enforcedIn(draft, id),
    };
  });
  return { notes, sources, model: draft.model, depth: draft.depth, fit: draft.adapt ? draft.fit : undefined };
}

function contentsOf(file: string, found: Extract<Found, { form: string }>, { tool, name }: Flags): Contents {
  const notes = found.isPlainSchema ? found.notes : [`Read as: ${found.form}.`, ...found.notes];
  if (found.kind === 'tools') return { notes, sources: sourcesOfBody({ tools: found.tools.map((each) => each.tool) }) };
  if (found.kind === 'request') {
    const { body } = modernise(found.body);
    return { notes, sources: sourcesOfBody(body), model: requestContext(body, found.where).modelId || undefined };
  }
  if (found.kind === 'snapshot') return contentsOfDraft(file, found.snapshot.draft, notes);
  const [first, ...others] = pickByName(file, found.schemas, name);
  if (!first || (others.length > 0 && found.choices === 'peers'))
    throw fileProblem(file, `Choose a schema with --name: ${listed(found.schemas.map((each) => each.name))}.`);
  const { schema, notes: more, unread } = first.read();
  if (others.length > 0) more.push(`Took \`${first.name}\`. --name takes ${listed(others.map((each) => each.name))}.`);
  return {
    notes: [...notes, ...more],
    sources: [{ name: first.name, schema, use: tool || first.tool ? 'tool' : 'output', strict: true, unread }],
  };
}

async function readContents(file: string, flags: Flags): Promise<Contents> {
  if (isDraftFileName(file)) {
    const { wholeDraftFile } = await import('./draft-file.ts');
    const { draft, notes } = await wholeDraftFile(file, { python: flags.python, skipsTable: true });
    return contentsOfDraft(file, draft, notes);
  }
  const found = await recogniseFile(file, await readInput(file), flags.as, flags.python);
  if (found.kind === 'error') throw fileProblem(file, found.message, found.line);
  return { ...contentsOf(file, found, flags), skipped: found.skipped };
}

/** The strict schemas of a request share its limits, so they are adapted together. */
function adapted(file: string, sources: Source[], { model, depth, fit }: Settings): Map<Source, Adaptation> {
  const groups = [
    sources.filter(({ strict }) => strict),
    ...sources.filter(({ strict }) => !strict).map((one) => [one]),
  ];
  return new Map(
    groups.flatMap((group) => {
      try {
        return adaptAll(group, model, depth, group[0]?.strict ? fit : undefined).map(
          (adaptation, index) => [group[index] as Source, adaptation] as const,
        );
      } catch (error) {
        if (!(error instanceof AdaptError)) throw error;
        const prefix = sources.length > 1 ? `${group[error.index]?.name}#` : '';
        throw fileProblem(file, `${prefix}${error.pointer || '/'}: ${error.message}`);
      }
    }),
  );
}

function describeChanges({ use }: Source, adaptation: Adaptation, model: string): string[] {
  const { schema, changes, fields } = adaptation;
  const { rawFindings } = inspectSchemas([new SchemaDocument(schema, { use, strict: true, model, path: [] })], model);
  const risks = rawFindings.map((raw) => toFinding(raw)).filter(({ severity }) => severity !== 'hint');
  const lines =
    fields && changes.length > 0
      ? fitAccount(adaptation)
      : changes.map(({ pointer, cost, message }) => `${pointer || '/'}: ${message} [${cost}]`);
  return [
    ...(lines.length > 0 ? lines : ['The schema already fits.']),
    ...risks.map(({ severity, message }) => `${severity}: ${message}`),
  ];
}

const strictIn = (all: Map<Source, Adaptation>): Adaptation[] =>
  [...all].flatMap(([{ strict }, adaptation]) => (strict ? adaptation : []));

/** What Fit did to the score, or else that it could help. */
function scoreNote(before: number, after: number, fit: number | undefined): string | undefined {
  const limit = WEIGHTS.lowestRefused;
  if (fit === undefined)
    return before < limit
      ? undefined
      : `The complexity score is ${formatScore(before)}. If the API rejects it, --fit ${limit} lowers it and keeps every field.`;
  return before < fit
    ? `The complexity score is ${formatScore(before)}, which is under ${fit} without Fit.`
    : `Fit takes the complexity score from ${formatScore(before)} to ${formatScore(after)}.`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  checkWhere(values);
  checkForm(values);
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) throw new UsageError('adapt takes one file.');
  const depth = values.depth === undefined ? undefined : Number(values.depth);
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 1 && depth <= MAX_UNROLLING_DEPTH))
    throw new UsageError(`--depth must be a whole number from 1 to ${MAX_UNROLLING_DEPTH}.`);
  if (values.fit !== undefined && !(/^\d*\.?\d+$/.test(values.fit) && Number(values.fit) > 0))
    throw new UsageError(`--fit must be a number above 0, such as ${WEIGHTS.lowestRefused}.`);

  const contents = await readContents(file, values);
  const shown = pickByName(file, contents.sources, values.name);
  if (shown.length === 0) throw fileProblem(file, 'It has no output schema and no tool, so there is nothing to adapt.');
  if (new Set(shown.map(({ name }) => name)).size < shown.length)
    throw fileProblem(file, 'Two of its schemas share a name. Rename one.');
  if (shown.some(({ schema }) => exceedsBytes(stringify(schema), LIMITS.schemaBytes)))
    throw fileProblem(file, `The schema is larger than ${megabytes(LIMITS.schemaBytes)}, which is the limit.`);
  const model = values.model ?? contents.model ?? DEFAULT_MODEL;
  const fit = values.fit === undefined ? contents.fit : Number(values.fit);
  const settings = { model, depth: depth ?? contents.depth };
  const unfitted = adapted(file, contents.sources, settings);
  const all = fit === undefined ? unfitted : adapted(file, contents.sources, { ...settings, fit });
  const [before, after] = [complexityOf(strictIn(unfitted)), complexityOf(strictIn(all))];
  const results = shown.map((source) => ({ source, adaptation: all.get(source) as Adaptation }));

  const schemas = results.map(({ source, adaptation }) => [source.name, adaptation.schema] as const);
  console.log(pretty(schemas.length > 1 ? objectFrom(schemas) : schemas[0]?.[1]));
  const skipped = values.name === undefined ? (contents.skipped ?? []) : [];
  const unread = [...skipped, ...shown.flatMap((source) => source.unread ?? [])];
  printNotes(
    file,
    contents.notes.filter((note) => !unread.includes(note)),
  );
  for (const { source, adaptation } of results)
    for (const line of describeChanges(source, adaptation, model))
      printError(shown.length > 1 ? `${source.name}: ${line}` : line);
  const note = scoreNote(before, after, fit);
  if (note) printError(note);
  const isOver = fit !== undefined && after >= fit;
  if (isOver) {
    const hasEnforced = contents.sources.some(({ enforced }) => enforced?.length);
    printError(
      `formwork: ${file}: The score cannot be brought under ${fit}. Give a higher number${hasEnforced ? ', or keep fewer fields enforced' : ''}.`,
    );
  }
  for (const part of unread) printError(`formwork: ${file}: ${unreadFinding(part).details.message}`);
  return unread.length > 0 ? 2 : isOver ? 1 : 0;
}

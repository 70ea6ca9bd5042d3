import { unreadFinding } from '../../core/draft/unread.ts';
import type { Described, FoundTool, Split } from '../../core/import/found.ts';
import { noteOn, sendingNotes } from '../../core/import/notes.ts';
import { parseJson } from '../../core/json/parse.ts';
import { toPath } from '../../core/json/pointer.ts';
import { pretty } from '../../core/json/stringify.ts';
import { nameRange, nearestNode, positionFinder, type Range, rangeInString } from '../../core/json/tree.ts';
import { asObject } from '../../core/json/value.ts';
import { type CheckInput, checkText } from '../../core/rules/check-text.ts';
import { toFinding } from '../../core/rules/finding.ts';
import { BUDGET_RULES } from '../../core/rules/registry.ts';
import type { Finding } from '../../core/rules/rule.ts';
import { isRequest } from '../../core/schema/classify.ts';
import type { Snapshot } from '../../core/snapshot/snapshot.ts';
import { checkLinked } from './check-linked.ts';
import { fileProblem, pickByName, recogniseFile } from './input.ts';

export type Flags = {
  model?: string;
  location?: string;
  tool?: boolean;
  as?: string;
  name?: string;
  adapt?: boolean;
  python?: string;
};

/** Where the form is not JSON a finding has no line, and `schema` names what its pointer starts from. */
export type NamedFinding = Finding & { schema?: string };

/** A range of the file that is a schema or a request in plain JSON, which `--fix` can rewrite. */
type Editable = { range: Range; subject: CheckInput };
type Checked = { findings: NamedFinding[]; notes: string[] };
export type Checkable = { form: string; editable: Editable[]; check(): Promise<Checked> };

/** Gives a finding its line and column in the file, and the name of its schema. */
type Locate = (finding: Finding, range: Range | undefined, schema?: string) => NamedFinding;

/** Checks a text as it is, or as Adapt would send it. */
type Examine = typeof checkText;

function locatorFor(text: string): Locate {
  const positionOf = positionFinder(text);
  return (finding, range, schema) => ({
    ...finding,
    range,
    ...(range ? positionOf(range.start) : { line: undefined, column: undefined }),
    schema,
  });
}

function checkRange(
  text: string,
  { range, subject }: Editable,
  locate: Locate,
  examine: Examine,
  name?: string,
): NamedFinding[] {
  const inFile = ({ start, end }: Range): Range => ({ start: range.start + start, end: range.start + end });
  const findings = examine(text.slice(range.start, range.end), subject);
  return findings.map((finding) => locate(finding, finding.range && inFile(finding.range), name));
}

const unreadFindings = (parts: string[] = [], locate: Locate): NamedFinding[] =>
  parts.map((part) => locate(toFinding(unreadFinding(part)), undefined));

function checkSchemas(
  text: string,
  { separate, linked }: Split,
  subject: CheckInput,
  notes: string[],
  locate: Locate,
  examine: Examine,
): NamedFinding[] {
  const tools: FoundTool[] = [];
  const isOnly = separate.length === 1 && !linked;
  const findings = separate.flatMap(({ name, node, nodeAt, read, tool }) => {
    const use: CheckInput = tool ? { ...subject, kind: 'schema', use: 'tool', strict: tool.strict } : subject;
    const label = isOnly ? undefined : name;
    if (node) return checkRange(text, { range: node, subject: use }, locate, examine, label);
    const schema = read();
    if (isOnly) notes.push(...schema.notes);
    const sent = (examine === checkText && schema.sent) || schema.schema;
    if (tool?.strict) tools.push({ tool: { name: `tool_${tools.length}`, strict: true, input_schema: sent } });
    const own = examine(pretty(sent), use).map((finding) =>
      locate(finding, nodeAt && nameRange(nodeAt(toPath(finding.pointer))), label),
    );
    return [...unreadFindings(schema.unread, locate), ...own];
  });
  if (tools.length > 1) {
    const isNewLimit = ({ rule }: Finding): boolean =>
      BUDGET_RULES.some(({ name }) => name === rule) && !findings.some((each) => each.rule === rule);
    findings.push(...checkTools(tools, subject, locate, examine).filter(isNewLimit));
  }
  if (linked) {
    findings.push(...unreadFindings(linked.unread, locate));
    for (const { finding, node, schema } of checkLinked(linked, subject))
      findings.push(locate(finding, node && nameRange(node), schema));
  }
  // A component is checked again with each one that refers to it.
  const keyOf = ({ range, rule, message, pointer, schema }: NamedFinding): string =>
    [range?.start ?? (pointer.startsWith('/$defs/') ? pointer : `/$defs/${schema}${pointer}`), rule, message].join();
  const seen = new Set<string>();
  return findings.filter((finding) => !seen.has(keyOf(finding)) && seen.add(keyOf(finding)));
}

/** As one request, since the limits are on all its tools together. */
function checkTools(tools: FoundTool[], { model }: Flags, locate: Locate, examine: Examine): NamedFinding[] {
  return examine(pretty({ tools: tools.map(({ tool }) => tool) }), { kind: 'request', model }).flatMap((finding) => {
    const [head, index, key, ...within] = toPath(finding.pointer);
    if (head !== 'tools') return [];
    const { node, nameNode } = tools[Number(index ?? 0)] ?? {};
    const inSchema = key === 'input_schema' && node && nearestNode(node, within);
    const at = inSchema || nameNode;
    return locate(inSchema ? finding : { ...finding, fix: undefined }, at && nameRange(at));
  });
}

/** As the page would check its draft, so with Adapt if that is on. Each schema is a string in the file. */
async function checkSnapshot(text: string, { draft }: Snapshot, flags: Flags, locate: Locate): Promise<NamedFinding[]> {
  const { analyse } = await import('../../core/draft/analyse.ts');
  const { root, error } = parseJson(text);
  const where = { model: flags.model ?? draft.model, location: flags.location ?? draft.location };
  return analyse({ ...draft, ...where, adapt: draft.adapt || flags.adapt === true }, 'vertex').findings.map(
    ({ schemaId, patch: _, unreadPart: __, ...finding }) => {
      const index = draft.tools.findIndex(({ id }) => id === schemaId);
      const path = ['draft', ...(index < 0 ? ['output'] : ['tools', index]), 'schema'];
      const range = root && !error && schemaId && finding.range;
      const name = schemaId && (draft.tools[index]?.name ?? 'output');
      return locate(finding, range ? rangeInString(text, nearestNode(root, path), range) : undefined, name);
    },
  );
}

/** JSON that is checked in place has its comments and repeated keys as findings, so they need no note. */
function notesOf({ form, notes, syntaxNotes = [] }: Described, isInPlace: boolean): string[] {
  return isInPlace ? notes.filter((note) => !syntaxNotes.includes(note)) : [`Read as: ${form}.`, ...notes];
}

function isAlone(text: string, { start, end }: Range): boolean {
  const { root, error } = parseJson(`${text.slice(0, start)}0${text.slice(end)}`);
  return !error && root?.value === 0;
}

export async function checkable(file: string, text: string, flags: Flags): Promise<Checkable> {
  const found = await recogniseFile(file, text, flags.as, flags.python);
  const examine = flags.adapt ? (await import('./check-adapted.ts')).checkAdapted : checkText;
  const locate = locatorFor(text);
  const { model, location, tool, name } = flags;
  const asSchema: CheckInput = { kind: 'schema', model, use: tool ? 'tool' : 'output' };
  /** A file that is one JSON value is checked whole, with the comments around that value. */
  const widened = (range: Range): Range => (isAlone(text, range) ? { start: 0, end: text.length } : range);

  if (found.kind === 'error') {
    if (!found.json) throw fileProblem(file, found.message, found.line);
    const isBody = isRequest(asObject(parseJson(text.slice(found.json.start)).root?.value));
    const part: Editable = { range: found.json, subject: isBody ? { kind: 'request', model, location } : asSchema };
    return {
      form: 'JSON',
      editable: [part],
      check: async () => ({ findings: checkRange(text, part, locate, examine), notes: [] }),
    };
  }
  const read = (
    editable: Editable[],
    find: (notes: string[]) => NamedFinding[] | Promise<NamedFinding[]>,
  ): Checkable => ({
    form: found.form,
    editable,
    async check() {
      const notes = notesOf(found, editable.length > 0);
      if (flags.adapt) notes.push('Checked as Adapt would send it. Print that with formwork adapt.');
      const skipped = (name === undefined && found.skipped) || [];
      const findings = [...unreadFindings(skipped, locate), ...(await find(notes))];
      // What is reported as unread is not repeated as a note.
      const reported = new Set(findings.map(({ message }) => message));
      return { findings, notes: notes.filter((note) => !reported.has(unreadFinding(note).details.message)) };
    },
  });
  if (found.kind === 'snapshot') return read([], () => checkSnapshot(text, found.snapshot, flags, locate));
  if (found.kind === 'request') {
    const { where, node, body } = found;
    const subject: CheckInput = {
      kind: 'request',
      model: model ?? where.model,
      location: location ?? where.location,
      betas: where.betas,
    };
    if (!node) return read([], () => examine(pretty(body), subject).map((finding) => locate(finding, undefined)));
    const part = { range: widened(node), subject };
    return read([part], () => checkRange(text, part, locate, examine));
  }
  if (found.kind === 'tools') {
    const all = found.tools.map((each) => ({ ...each, name: String(each.tool.name) }));
    const tools = pickByName(file, all, name);
    const editable = tools.flatMap(({ node, tool: { strict } }): Editable[] =>
      node ? [{ range: node, subject: { ...asSchema, use: 'tool', strict: strict === true } }] : [],
    );
    return read(editable, () => checkTools(tools, flags, locate, examine));
  }
  if (found.choices === 'readings' && flags.as !== 'sample')
    throw fileProblem(
      file,
      'This is data, and holds no schema to check. To check the schema that it suggests, give --as sample.',
    );
  const schemas = pickByName(file, found.schemas, name)
    .slice(0, found.choices === 'readings' ? 1 : undefined)
    .map((schema) => ({ ...schema, node: schema.node && { ...schema.node, ...widened(schema.node) } }));
  const editable = schemas.flatMap(({ node, tool }): Editable[] =>
    node ? [{ range: node, subject: tool ? { ...asSchema, use: 'tool', ...tool } : asSchema }] : [],
  );
  return read(editable, (notes) => {
    const split = name === undefined ? found.split?.() : undefined;
    // Adapt works on one schema with all that it reaches, so it cannot take components together.
    const chosen = split && !(split.linked && flags.adapt) ? split : { separate: schemas };
    if (!flags.adapt) notes.push(...sendingNotes(chosen.separate));
    if (!chosen.linked) {
      const checked = new Set(chosen.separate.map((each) => each.name));
      const others = schemas.map((each) => each.name).filter((each) => !checked.has(each));
      notes.push(...noteOn('Not sent on their own, so checked only with --name', others));
    }
    return checkSchemas(text, chosen, asSchema, notes, locate, examine);
  });
}

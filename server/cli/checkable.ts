import { unreadFinding } from '../../core/draft/unread.ts';
import type { Found, FoundTool, Split } from '../../core/import/found.ts';
import { parseJson } from '../../core/json/parse.ts';
import { toPath } from '../../core/json/pointer.ts';
import { pretty } from '../../core/json/stringify.ts';
import { nameRange, nearestNode, positionFinder, type Range, rangeInString } from '../../core/json/tree.ts';
import { asObject } from '../../core/json/value.ts';
import { checkText, type Subject } from '../../core/rules/check-text.ts';
import { toFinding } from '../../core/rules/finding.ts';
import type { Finding } from '../../core/rules/rule.ts';
import { isRequest } from '../../core/schema/likeness.ts';
import type { Snapshot } from '../../core/snapshot/snapshot.ts';
import { checkLinked } from './check-linked.ts';
import { fileProblem, formOf, named } from './input.ts';

export type Flags = { model?: string; location?: string; tool?: boolean; as?: string; name?: string };

/** Where the form is not JSON a finding has no line, and `schema` names what its pointer starts from. */
export type NamedFinding = Finding & { schema?: string };

/** `stretches` are the parts of the file that are plain schemas or requests, which `--fix` can rewrite. */
export type Checkable = {
  form: string;
  notes: string[];
  stretches: Stretch[];
  findings(): NamedFinding[] | Promise<NamedFinding[]>;
};

type Stretch = { range: Range; subject: Subject };
type Place = (finding: Finding, range: Range | undefined, schema?: string) => NamedFinding;

function placer(text: string): Place {
  const positionOf = positionFinder(text);
  return (finding, range, schema) => ({
    ...finding,
    range,
    ...(range ? positionOf(range.start) : { line: undefined, column: undefined }),
    schema,
  });
}

function inStretch(
  text: string,
  { range: { start, end }, subject }: Stretch,
  place: Place,
  name?: string,
): NamedFinding[] {
  return checkText(text.slice(start, end), subject).map((finding) =>
    place(finding, finding.range && { start: start + finding.range.start, end: start + finding.range.end }, name),
  );
}

const ofUnread = (parts: string[] = [], place: Place): NamedFinding[] =>
  parts.map((part) => place(toFinding(unreadFinding(part)), undefined));

function ofSchemas(
  text: string,
  { separate, linked }: Split,
  subject: Subject,
  notes: string[],
  place: Place,
): NamedFinding[] {
  const isOnly = separate.length === 1 && !linked;
  const findings = separate.flatMap(({ name, node, nodeAt, read }) => {
    const label = isOnly ? undefined : name;
    if (node) return inStretch(text, { range: node, subject }, place, label);
    const schema = read();
    if (isOnly) notes.push(...schema.notes);
    const own = checkText(pretty(schema.schema), subject).map((finding) =>
      place(finding, nodeAt && nameRange(nodeAt(toPath(finding.pointer))), label),
    );
    return [...ofUnread(schema.unread, place), ...own];
  });
  if (linked) {
    findings.push(...ofUnread(linked.unread, place));
    for (const { finding, node, schema } of checkLinked(linked, subject))
      findings.push(place(finding, node && nameRange(node), schema));
  }
  // A component is checked again with each one that refers to it.
  const keyOf = ({ range, rule, message, pointer, schema }: NamedFinding): string =>
    [range?.start ?? (pointer.startsWith('/$defs/') ? pointer : `/$defs/${schema}${pointer}`), rule, message].join();
  const seen = new Set<string>();
  return findings.filter((finding) => !seen.has(keyOf(finding)) && seen.add(keyOf(finding)));
}

/** As one request, since the limits are on all its tools together. */
function ofTools(tools: FoundTool[], { model }: Flags, place: Place): NamedFinding[] {
  return checkText(pretty({ tools: tools.map(({ tool }) => tool) }), { kind: 'request', model }).flatMap((finding) => {
    const [head, index, key, ...within] = toPath(finding.pointer);
    if (head !== 'tools') return [];
    const { node, nameNode } = tools[Number(index ?? 0)] ?? {};
    const inSchema = key === 'input_schema' && node && nearestNode(node, within);
    const at = inSchema || nameNode;
    return place(inSchema ? finding : { ...finding, fix: undefined }, at && nameRange(at));
  });
}

/** As the page would check its draft, so with Adapt if that is on. Each schema is a string in the file. */
async function ofSnapshot(text: string, { draft }: Snapshot, flags: Flags, place: Place): Promise<NamedFinding[]> {
  const { analyse } = await import('../../core/draft/analyse.ts');
  const { root, error } = parseJson(text);
  const where = { model: flags.model ?? draft.model, location: flags.location ?? draft.location };
  return analyse({ ...draft, ...where }, 'vertex').findings.map(({ schemaId, patch: _, ...finding }) => {
    const index = draft.tools.findIndex(({ id }) => id === schemaId);
    const path = ['draft', ...(index < 0 ? ['output'] : ['tools', index]), 'schema'];
    const range = root && !error && schemaId && finding.range;
    const name = schemaId && (draft.tools[index]?.name ?? 'output');
    return place(finding, range ? rangeInString(text, nearestNode(root, path), range) : undefined, name);
  });
}

/** In place, comments and repeated keys are findings, and no conversion happens that a note could tell of. */
const notesOf = (found: Extract<Found, { notes: string[] }>, isInPlace: boolean): string[] =>
  isInPlace
    ? found.notes.filter((note) => !/^(?:The (?:comments|trailing)|Of a key)/.test(note))
    : [`Read as: ${found.form}.`, ...found.notes];

function isAlone(text: string, { start, end }: Range): boolean {
  const { root, error } = parseJson(`${text.slice(0, start)}0${text.slice(end)}`);
  return !error && root?.value === 0;
}

export async function checkable(file: string, text: string, flags: Flags): Promise<Checkable> {
  const found = await formOf(file, text, flags.as);
  const place = placer(text);
  const { model, location, tool, name } = flags;
  const asSchema: Subject = { kind: 'schema', model, use: tool ? 'tool' : 'output' };
  /** A file that is one JSON value is checked whole, with the comments around that value. */
  const widened = (range: Range): Range => (isAlone(text, range) ? { start: 0, end: text.length } : range);

  if (found.kind === 'error') {
    if (!found.json) throw fileProblem(file, found.message, found.line);
    const isBody = isRequest(asObject(parseJson(text.slice(found.json.start)).root?.value));
    const stretch: Stretch = { range: found.json, subject: isBody ? { kind: 'request', model, location } : asSchema };
    return { form: 'JSON', notes: [], stretches: [stretch], findings: () => inStretch(text, stretch, place) };
  }
  const read = (stretches: Stretch[], findings: (notes: string[]) => ReturnType<Checkable['findings']>): Checkable => {
    const notes = notesOf(found, stretches.length > 0);
    const skipped = name === undefined ? ofUnread(found.skipped, place) : [];
    return { form: found.form, notes, stretches, findings: async () => [...skipped, ...(await findings(notes))] };
  };
  if (found.kind === 'snapshot') return read([], () => ofSnapshot(text, found.snapshot, flags, place));
  if (found.kind === 'request') {
    const { where, node, body } = found;
    const subject: Subject = {
      kind: 'request',
      model: model ?? where.model,
      location: location ?? where.location,
      betas: where.betas,
    };
    if (!node) return read([], () => checkText(pretty(body), subject).map((finding) => place(finding, undefined)));
    const stretch = { range: widened(node), subject };
    return read([stretch], () => inStretch(text, stretch, place));
  }
  if (found.kind === 'tools') {
    const all = found.tools.map((each) => ({ ...each, name: String(each.tool.name) }));
    const tools = named(file, all, name);
    const stretches = tools.flatMap(({ node, tool: { strict } }): Stretch[] =>
      node ? [{ range: node, subject: { ...asSchema, use: 'tool', strict: strict === true } }] : [],
    );
    return read(stretches, () => ofTools(tools, flags, place));
  }
  if (found.choices === 'readings' && flags.as !== 'sample')
    throw fileProblem(
      file,
      'This is data, and holds no schema to check. To check the schema that it suggests, give --as sample.',
    );
  const schemas = named(file, found.schemas, name)
    .slice(0, found.choices === 'readings' ? 1 : undefined)
    .map((schema) => ({ ...schema, node: schema.node && { ...schema.node, ...widened(schema.node) } }));
  const stretches = schemas.flatMap(({ node }) => (node ? { range: node, subject: asSchema } : []));
  return read(stretches, (notes) =>
    ofSchemas(text, (name === undefined && found.split?.()) || { separate: schemas }, asSchema, notes, place),
  );
}

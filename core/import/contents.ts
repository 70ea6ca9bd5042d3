import { childOf, type JsonNode } from '../json/tree.ts';
import { asObject, asString, isObject, type JsonObject, keysOf } from '../json/value.ts';
import { isWrapper } from '../rules/schema/openai-wrapper.ts';
import { hasStructure, isRequest, likenessOf } from '../schema/likeness.ts';
import { type Found, failed, type ImportOptions, type OtherReading, wholeSchema } from './found.ts';
import type { Values } from './json.ts';
import { noteOn } from './notes.ts';
import { componentsHome, componentsOf } from './openapi.ts';
import { readTools } from './tools.ts';
import { isNotebook, NOTEBOOK, skippedAmong, whyNoSample } from './unsupported.ts';

const WRAPPERS = ['response_format', 'output_config', 'output_format', 'text', 'format', 'json_schema'];

export const UNKNOWN_FORM =
  'This is none of the forms that Formwork reads: a schema, OpenAPI, a request, curl, tools, samples, Zod, Pydantic or a snapshot.';

const AS_SAMPLE: OtherReading = { as: 'sample', name: 'a sample' };
const HELD_NAMES: Partial<Record<Found['kind'], string>> = { tools: 'tools', request: 'a request' };

/** The schema inside `response_format` or `output_config`, however much of the outside came with it. */
function unwrap(root: JsonNode, isOwn: boolean): Found | undefined {
  const around: string[] = [];
  const passedOver: JsonNode[] = [];
  let name = 'schema';
  for (let node: JsonNode | undefined = root; node && isObject(node.value) && !hasStructure(node.value); ) {
    const value: JsonObject = node.value;
    const key = WRAPPERS.find((wrapper) => isObject(value[wrapper])) ?? 'schema';
    around.push(...keysOf(value).filter((other) => other !== key && value[other] !== 'json_schema'));
    name = asString(value.name) ?? name;
    for (const child of node.children ?? []) if (child.key !== key) passedOver.push(child);
    node = childOf(node, key);
    if (key !== 'schema') continue;
    if (!node || !isWrapper(value) || likenessOf(node.value) !== 'schema') break;
    const schemas = [wholeSchema(name, node.value, isOwn ? node : undefined)];
    const notes = noteOn('Not taken from around the schema', around);
    return {
      kind: 'schemas',
      form: 'A response format',
      schemas,
      choices: 'ranked',
      notes,
      skipped: skippedAmong(passedOver),
    };
  }
  return undefined;
}

/** The schema inside a request for Gemini, or inside its `generationConfig`. */
function fromGemini(root: JsonNode, isOwn: boolean): Found | undefined {
  const config = root.children?.find(({ key = '' }) => /^generation_?config$/i.test(key)) ?? root;
  const node = config.children?.find(({ key = '' }) => /^response_?(?:json_?)?schema$/i.test(key));
  if (!node || likenessOf(node.value) !== 'schema') return undefined;
  const around = [root, config]
    .flatMap(({ children = [] }) => children)
    .filter((each) => each !== config && each !== node);
  const notes = noteOn(
    'Not taken from around the schema',
    around.map(({ key = '' }) => key),
  );
  const schemas = [wholeSchema('schema', node.value, isOwn ? node : undefined)];
  return {
    kind: 'schemas',
    form: 'Gemini’s response schema',
    schemas,
    choices: 'ranked',
    notes,
    skipped: skippedAmong(around),
  };
}

function components({ schemas, split }: ReturnType<typeof componentsOf>): Found {
  if (schemas.length === 0) return failed('This OpenAPI document has no schemas, in its components or its operations.');
  return { kind: 'schemas', form: 'OpenAPI components', schemas, split, choices: 'peers', notes: [] };
}

/** The forms that hold schemas. */
function container({ roots, isOwn }: Values): Found | undefined {
  const [root] = roots;
  const value = asObject(root?.value);
  if (hasStructure(value) && value.swagger === undefined) return undefined;
  if (!root || roots.length > 1) return readTools(roots, isOwn);
  if (isRequest(value))
    return { kind: 'request', form: 'A request', body: value, where: {}, notes: [], node: isOwn ? root : undefined };
  const members = Object.values(value);
  const home = componentsHome(value);
  if (home) return components(componentsOf(root, home, isOwn));
  const held = readTools(roots, isOwn) ?? unwrap(root, isOwn) ?? fromGemini(root, isOwn);
  const areNamedSchemas =
    members.length > 0 &&
    members.every((each) => hasStructure(asObject(each))) &&
    keysOf(value).every((key) => /^[A-Z]/.test(key));
  return held ?? (areNamedSchemas ? components(componentsOf(root, [], isOwn)) : undefined);
}

async function contentsOf(values: Values, { as, fileName = '' }: ImportOptions): Promise<Found> {
  const { roots, isOwn, text, syntax } = values;
  if (isNotebook(roots[0]?.value)) return failed(NOTEBOOK);
  const held = container(values);
  // Data can look like any of these forms, so the user has the last word.
  if (held && as !== 'sample') return held.kind === 'ambiguous' ? held : { ...held, other: AS_SAMPLE };
  const items = roots.length === 1 && Array.isArray(roots[0]?.value) ? (roots[0].children ?? []) : roots;
  if (items.length === 0) return failed('The list is empty, so there is nothing to take from it.');
  if (!roots.some(({ children, value }) => children || typeof value === 'boolean')) return failed(UNKNOWN_FORM);

  const votes = new Set(
    items.map(({ value }) => (items.length > 1 && !isObject(value) ? 'sample' : likenessOf(value))),
  );
  let likeness = votes.has('sample') ? 'sample' : votes.has('either') || items !== roots ? 'either' : 'schema';
  const objection = likeness === 'sample' && !as ? whyNoSample(roots) : undefined;
  if (objection) return { ...failed(objection), other: AS_SAMPLE };
  // Nearly any line with a colon is YAML, so that alone does not make a sample.
  if (likeness === 'sample' && syntax === 'in YAML' && !/\.ya?ml$/i.test(fileName)) likeness = 'either';
  if (likeness === 'either' && /\bschema\.\w+$/i.test(fileName)) likeness = 'schema';
  const reading = as ?? likeness;
  if (reading === 'either') return { kind: 'ambiguous', message: 'This could be a schema or a sample value.' };
  const common = { kind: 'schemas', notes: [] as string[] } as const;
  if (reading === 'sample') {
    const schemas = (await import('./samples.ts')).readingsOf(roots, text);
    const other: OtherReading = { as: 'schema', name: (held && HELD_NAMES[held.kind]) ?? 'a schema' };
    const form = items.length > 1 ? 'Sample values' : 'A sample value';
    return { ...common, form, schemas, choices: 'readings', other };
  }
  const schemas = items.map((node, index) =>
    wholeSchema(asString(asObject(node.value).title) ?? `schema ${index + 1}`, node.value, isOwn ? node : undefined),
  );
  return { ...common, form: 'JSON Schema', schemas, choices: 'peers', other: AS_SAMPLE };
}

/** What some values are, whatever syntax they came in. */
export async function readContents(values: Values, options: ImportOptions): Promise<Found> {
  const found = await contentsOf(values, options);
  if (!('form' in found)) return found;
  return {
    ...found,
    form: `${found.form} ${values.syntax}`.trim(),
    notes: [...values.notes, ...found.notes],
    skipped: [...(found.skipped ?? []), ...values.skipped],
  };
}

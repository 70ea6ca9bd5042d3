import { childOf, type JsonNode } from '../json/tree.ts';
import { asObject, asString, isObject, type JsonObject, keysOf } from '../json/value.ts';
import { isWrapper } from '../rules/schema/openai-wrapper.ts';
import { classifyValue, hasStructure, isRequest } from '../schema/classify.ts';
import { type Found, type FoundSchema, failed, type ImportOptions, type OtherReading, wholeSchema } from './found.ts';
import type { Values } from './json.ts';
import { codeOfNotebook, isNotebook } from './notebook.ts';
import { noteOn } from './notes.ts';
import { componentsHome, componentsOf } from './openapi.ts';
import { readTools } from './tools.ts';
import { skippedAmong, whyNoSample } from './unsupported.ts';
import { isWholeSchema, readBatch, readWrapped } from './wrapped.ts';

const WRAPPERS = ['response_format', 'output_config', 'output_format', 'text', 'format', 'json_schema'];

export const UNKNOWN_FORM =
  'This is none of the forms that Formwork reads: a schema, OpenAPI, a request, curl, tools, samples, Zod, Pydantic or a snapshot.';

const AS_SAMPLE: OtherReading = { as: 'sample', name: 'a sample' };
const CONTAINER_NAMES: Partial<Record<Found['kind'], string>> = { tools: 'tools', request: 'a request' };

/** One schema that was taken out of a wrapper. `around` are the members of the wrapper that were left behind. */
function wrappedSchema(form: string, schema: FoundSchema, around: JsonNode[]): Found {
  const keys = around.flatMap(({ key = '', value }) => (value === 'json_schema' ? [] : key));
  const notes = noteOn('Not imported from around the schema', keys);
  return { kind: 'schemas', form, schemas: [schema], choices: 'ranked', notes, skipped: skippedAmong(around) };
}

/** The schema inside `response_format` or `output_config`, however much of the outside came with it. */
function unwrap(root: JsonNode, isOriginal: boolean): Found | undefined {
  const around: JsonNode[] = [];
  let name = 'schema';
  for (let node: JsonNode | undefined = root; node && isObject(node.value) && !hasStructure(node.value); ) {
    const value: JsonObject = node.value;
    const key = WRAPPERS.find((wrapper) => isObject(value[wrapper])) ?? 'schema';
    name = asString(value.name) ?? name;
    for (const child of node.children ?? []) if (child.key !== key) around.push(child);
    node = childOf(node, key);
    if (key !== 'schema') continue;
    if (!node || !isWrapper(value) || classifyValue(node.value) !== 'schema') break;
    return wrappedSchema('A response format', wholeSchema(name, node.value, isOriginal ? node : undefined), around);
  }
  return undefined;
}

/** The schema inside a request for Gemini, or inside its `generationConfig`. */
function fromGemini(root: JsonNode, isOriginal: boolean): Found | undefined {
  const config = root.children?.find(({ key = '' }) => /^generation_?config$/i.test(key)) ?? root;
  const node = config.children?.find(({ key = '' }) => /^response_?(?:json_?)?schema$/i.test(key));
  if (!node || classifyValue(node.value) !== 'schema') return undefined;
  const around = [root, config]
    .flatMap(({ children = [] }) => children)
    .filter((each) => each !== config && each !== node);
  return wrappedSchema(
    'Gemini’s response schema',
    wholeSchema('schema', node.value, isOriginal ? node : undefined),
    around,
  );
}

function components({ schemas, split, likeliest }: ReturnType<typeof componentsOf>): Found {
  if (schemas.length === 0) return failed('This OpenAPI document has no schemas, in its components or its operations.');
  return { kind: 'schemas', form: 'OpenAPI components', schemas, split, likeliest, choices: 'peers', notes: [] };
}

/** The forms that contain schemas: requests, tools, OpenAPI and response formats. */
function readContainer({ roots, isOriginal }: Values): Found | undefined {
  const [root] = roots;
  const value = asObject(root?.value);
  if (hasStructure(value) && value.swagger === undefined) return undefined;
  if (!root || roots.length > 1) return readTools(roots, isOriginal);
  if (isRequest(value))
    return {
      kind: 'request',
      form: 'A request',
      body: value,
      where: {},
      notes: [],
      node: isOriginal ? root : undefined,
    };
  const members = Object.values(value);
  const home = componentsHome(value);
  if (home) return components(componentsOf(root, home, isOriginal));
  const wrapped = readTools(roots, isOriginal) ?? unwrap(root, isOriginal) ?? fromGemini(root, isOriginal);
  const areNamedSchemas =
    members.length > 0 &&
    members.every((each) => hasStructure(asObject(each))) &&
    keysOf(value).every((key) => /^[A-Z]/.test(key));
  return wrapped ?? (areNamedSchemas ? components(componentsOf(root, [], isOriginal)) : undefined);
}

async function contentsOf(values: Values, options: ImportOptions): Promise<Found> {
  const { as, fileName = '' } = options;
  const { roots, isOriginal, text, syntax } = values;
  if (isNotebook(roots[0]?.value)) {
    const { readPython } = await import('./python.ts');
    return (await readPython(codeOfNotebook(roots[0]?.value), options, true)) ?? failed(UNKNOWN_FORM);
  }
  // A request with its reply is there to be explained.
  const isExchange = roots.some(({ value }) =>
    ['response', 'body'].some((key) => asObject(value)[key] && asObject(value).request),
  );
  const container = (!isExchange && readBatch(values)) || readContainer(values);
  // Data can look like any of these forms, so the user can still ask for a sample.
  if (container && as !== 'sample')
    return container.kind === 'ambiguous' || container.kind === 'reply'
      ? container
      : { ...container, other: AS_SAMPLE };
  const items = roots.length === 1 && Array.isArray(roots[0]?.value) ? (roots[0].children ?? []) : roots;
  if (items.length === 0) return failed('The list is empty, so there is nothing to take from it.');
  if (!roots.some(({ children, value }) => children || typeof value === 'boolean')) return failed(UNKNOWN_FORM);

  const votes = new Set(
    items.map(({ value }) => (items.length > 1 && !isObject(value) ? 'sample' : classifyValue(value))),
  );
  let guess = votes.has('sample') ? 'sample' : votes.has('either') || items !== roots ? 'either' : 'schema';
  const holdsOnlySchemas =
    guess === 'either' && items.every(({ children = [] }) => children.every(({ value }) => isWholeSchema(value)));
  const wrapped =
    !as &&
    !isExchange &&
    (guess === 'sample' || holdsOnlySchemas) &&
    !items.some(({ value }) => isWholeSchema(value)) &&
    readWrapped(values);
  if (wrapped && 'form' in wrapped) return { ...wrapped, other: AS_SAMPLE };
  const objection = guess === 'sample' && !as ? whyNoSample(roots) : undefined;
  if (objection) return { ...failed(objection), other: AS_SAMPLE };
  // Nearly any line with a colon is YAML, so that alone does not make a sample.
  if (guess === 'sample' && values.isYaml && !/\.ya?ml$/i.test(fileName)) guess = 'either';
  if (guess === 'either' && /\bschema\.\w+$/i.test(fileName)) guess = 'schema';
  const reading = as ?? guess;
  if (reading === 'either') return { kind: 'ambiguous', message: 'This could be a schema or a sample value.' };
  if (reading === 'sample') {
    const schemas = (await import('./samples.ts')).readingsOf(roots, text);
    const other: OtherReading = { as: 'schema', name: (container && CONTAINER_NAMES[container.kind]) ?? 'a schema' };
    const form = items.length > 1 ? 'Sample values' : 'A sample value';
    return { kind: 'schemas', notes: [], form, schemas, choices: 'readings', other };
  }
  const schemas = items.map((node, index) =>
    wholeSchema(
      asString(asObject(node.value).title) ?? `schema ${index + 1}`,
      node.value,
      isOriginal ? node : undefined,
    ),
  );
  return {
    kind: 'schemas',
    notes: [],
    form: 'JSON Schema',
    isPlainSchema: syntax === '',
    schemas,
    choices: 'peers',
    other: AS_SAMPLE,
  };
}

/** What some values are, whatever syntax they came in. */
export async function readContents(values: Values, options: ImportOptions): Promise<Found> {
  const found = await contentsOf(values, options);
  if (!('form' in found)) return found;
  return {
    ...found,
    form: `${found.form} ${values.syntax}`.trim(),
    notes: [...values.notes, ...found.notes],
    syntaxNotes: values.syntaxNotes,
    skipped: [...(found.skipped ?? []), ...values.skipped],
  };
}

import type * as z from 'zod/mini';
import { listed } from '../import/notes.ts';
import type { Path } from '../json/pointer.ts';
import { type JsonNode, nearestNode } from '../json/tree.ts';
import { asArray, asObject, isObject, type JsonObject, keysOf } from '../json/value.ts';
import { DraftFile, draftFileSchema } from './format.ts';
import type { Problem } from './loaded.ts';

export type Invalid = Pick<Problem, 'code' | 'message'> & { path: Path };

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
};

/** Names from the API and from similar tools. */
const OTHER_NAMES = new Map(
  Object.entries({
    input_schema: 'schema',
    parameters: 'schema',
    output: 'schema',
    text: 'content',
    prompt: 'messages',
    name: 'title',
    tests: 'cases',
    attachments: 'files',
    effort: 'output_config',
  }),
);

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [at, letter] of [...a].entries()) {
    const next = [at + 1];
    for (let index = 0; index < b.length; index++)
      next.push(
        Math.min((row[index] ?? 0) + Number(letter !== b[index]), (row[index + 1] ?? 0) + 1, (next[index] ?? 0) + 1),
      );
    row = next;
  }
  return row[b.length] ?? 0;
}

function keysAt(path: Path): string[] {
  const branchesOf = (schema: JsonObject): JsonObject[] => [schema, ...asArray(schema.anyOf).map(asObject)];
  let schemas = [asObject(draftFileSchema())];
  for (const step of path)
    schemas = schemas
      .map(({ properties, items, additionalProperties }) => asObject(properties)[step] ?? items ?? additionalProperties)
      .filter(isObject)
      .flatMap(branchesOf);
  return schemas.flatMap(({ properties }) => keysOf(asObject(properties)));
}

function unknownKey(path: Path, key: string): Invalid {
  const known = keysAt(path);
  const distance = (name: string): number =>
    name === OTHER_NAMES.get(key) ? -1 : editDistance(key.slice(0, 100).toLowerCase(), name.toLowerCase());
  const [nearest] = known.toSorted((a, b) => distance(a) - distance(b));
  const isSetting = path.length === 0 && keysAt(['settings']).includes(key);
  const advice = isSetting ? 'It belongs under `settings`.' : `The nearest known key is \`${nearest}\`.`;
  return { code: 'unknown-key', path: [...path, key], message: `Unknown key \`${key}\`. ${advice}` };
}

function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return KINDS[issue.expected] ?? issue.expected;
  if (issue.code === 'invalid_value')
    return `${issue.values.length > 1 ? 'one of ' : ''}${listed(issue.values.map(String))}`;
  if (issue.code === 'too_big') return `at most ${issue.maximum}${issue.origin === 'array' ? ' items long' : ''}`;
  if (issue.code === 'too_small') return `at least ${issue.minimum}`;
  if (issue.code === 'invalid_union') return [...new Set(issue.errors.flat().map(expectation))].join(', or ');
  return 'something else';
}

function explain(issue: z.core.$ZodIssue, outer: Path, root: JsonNode): Invalid[] {
  const path = [...outer, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(path, key));
  // The branch that takes this kind of value knows best what is wrong with it.
  const fitting =
    issue.code === 'invalid_union' &&
    issue.errors.find((branch) => branch.every((each) => each.path.length > 0 || each.code === 'unrecognized_keys'));
  if (fitting) return fitting.flatMap((each) => explain(each, path, root));
  const node = nearestNode(root, path);
  const key = path.findLast((step) => typeof step === 'string');
  if (path.length > 0 && node === nearestNode(root, path.slice(0, -1)))
    return [{ code: 'value', path, message: `The key \`${key}\` is missing.` }];
  const name = key === undefined ? 'A draft file' : `${key === path.at(-1) ? '' : 'An item of '}\`${key}\``;
  const wantsText = issue.code === 'invalid_type' && issue.expected === 'string' && node.value !== null;
  const advice = wantsText ? ' Put it in quotation marks.' : '';
  return [{ code: 'value', path, message: `${name} must be ${expectation(issue)}.${advice}` }];
}

/** Where a document departs from the format. */
export function validate(root: JsonNode): Invalid[] {
  const { formwork } = asObject(root.value);
  if (typeof formwork === 'number' && formwork > 1)
    return [
      { code: 'value', path: ['formwork'], message: `Version ${formwork} of the format needs a newer Formwork.` },
    ];
  return DraftFile.safeParse(root.value).error?.issues.flatMap((issue) => explain(issue, [], root)) ?? [];
}

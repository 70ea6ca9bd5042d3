import { execFile } from 'node:child_process';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment } from '../../e2e/support/environment.ts';
import { ACCESS_TOKEN, type Google, PROJECT } from '../../e2e/support/google.ts';
import { type Draft, newDraft, newMessage } from '../draft/draft.ts';
import { toPath, valueAt } from '../json/pointer.ts';
import { pretty } from '../json/stringify.ts';
import { isObject } from '../json/value.ts';
import type { ExportFile } from './job.ts';

export const PYTHON = process.env.FORMWORK_TEST_PYTHON;
export const PWSH = process.env.FORMWORK_TEST_PWSH;
export const API_KEY = 'stand-in-key';
export const MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));

const COMMANDS = {
  sh: ['bash'],
  ps1: [PWSH, '-NoProfile', '-NonInteractive', '-File'],
  py: [PYTHON],
  mts: [process.execPath, '--import', 'tsx'],
};

const linkModules = (folder: string): Promise<unknown> => symlink(MODULES, join(folder, 'node_modules'));

export type Ran = { failed: boolean; stdout: string; stderr: string };

/**
 * Runs the first file, or `command`, in an empty folder and a clean environment. Both APIs and Google's token exchange
 * are the stand-in, and `gcloud` is a script that prints its token.
 */
export async function runFiles(
  files: ExportFile[],
  google: Google,
  command?: string[],
  install = linkModules,
): Promise<Ran> {
  const { variables, home, dispose } = await cleanEnvironment({ vertex: google });
  await mkdir(join(home, 'bin'));
  await writeFile(join(home, 'bin/gcloud'), `#!/bin/sh\necho ${ACCESS_TOKEN}\n`, { mode: 0o755 });
  await install(home);
  for (const { name, text } of files) await writeFile(join(home, name), text);
  const env = {
    ...variables,
    PATH: `${join(home, 'bin')}:${process.env.PATH}`,
    LANG: 'C.UTF-8',
    ANTHROPIC_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: google.origin,
    ANTHROPIC_VERTEX_BASE_URL: `${google.origin}/v1`,
    ANTHROPIC_VERTEX_PROJECT_ID: PROJECT,
    // Whatever else a library might try to call ends at the stand-in, which is no proxy.
    HTTPS_PROXY: google.origin,
    NO_PROXY: '127.0.0.1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    NO_COLOR: '1',
  };
  const [program, ...rest] = command ?? [...COMMANDS[files[0].name.split('.').at(-1)], files[0].name];
  const ran = await new Promise<Ran>((resolve) =>
    execFile(program, rest, { cwd: home, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, stdout, stderr }),
    ),
  );
  await dispose();
  return ran;
}

export const AWKWARD = [
  `It's "quoted", """thrice""" and ''' too: $HOME \${HOME} $(echo no) \`echo no\` {braces} %s \\n \\ \\u0041 */ #`,
  'JSON',
  "'@",
  '</script><script>alert(1)</script>\r',
  '\t中文, العربية, 😀, \u2028 \u202e \u0000 and a last backslash \\',
].join('\n');

export const closed = (properties, optional = []) => ({
  type: 'object',
  properties,
  required: Object.keys(properties).filter((name) => !optional.includes(name)),
  additionalProperties: false,
});

export function draftWith(schema, parts: Partial<Draft> = {}, settings = {}): Draft {
  const draft = newDraft({
    output: { enabled: true, schema: typeof schema === 'string' ? schema : pretty(schema) },
    system: AWKWARD,
    messages: [newMessage('user', AWKWARD)],
    ...parts,
  });
  return { ...draft, settings: { ...draft.settings, ...settings } };
}

const file = (digit, name, mediaType) => ({ hash: digit.repeat(64), name, mediaType, size: 5 });

/** A shared image, a PDF for each case, and placeholders among text that needs escaping. */
export const WITH_INPUTS = {
  system: `${AWKWARD} $\{{{Customer name}}}\\{{class}}\` \u{f0000} {{Customer name}}`,
  messages: [{ ...newMessage('user', '{{note}}'), files: [file('1', 'sample.png', 'image/png')] }],
  cases: {
    columns: ['file', 'customer_name', 'class', 'note'],
    rows: [
      ['a.pdf', 'Kim', 'first', 'Be brief.'],
      ['b.pdf', AWKWARD, '{{note}}', ''],
    ],
    files: [file('2', 'a.pdf', 'application/pdf'), file('3', 'b.pdf', 'application/pdf')],
    selected: 0,
  },
};

const address = { $ref: '#/$defs/Address' };

/** Within the subset, with names that neither language takes as they are. */
export const ORDER = {
  title: 'Order',
  description: 'An "order"\nof two lines',
  ...closed(
    {
      class: { type: 'string', enum: ['first', "it's $second"], description: AWKWARD },
      'ship-to': address,
      billTo: { anyOf: [address, { type: 'null' }] },
      date: { type: 'string', format: 'date' },
      schema: { type: 'string', pattern: '^[a-z]+/\\d+$' },
      名前: { type: 'array', items: { type: 'integer' }, minItems: 1 },
      _note: { type: 'string' },
    },
    ['_note'],
  ),
  $defs: { Address: closed({ city: { type: 'string' }, email: { type: 'string', format: 'email' } }) },
};
export const ORDER_ANSWER = {
  class: "it's $second",
  'ship-to': { city: '2027-01-02T03:04:05.000+01:00', email: 'kim@example.com' },
  billTo: null,
  date: '2027-01-02',
  schema: 'a/1',
  名前: [1, 2],
};

/** Needs Adapt: a map, bounds, a tuple, a value of any shape and a recursion. */
export const TREE = closed({
  scores: { type: 'object', additionalProperties: { type: 'integer', minimum: 0, maximum: 10 } },
  point: { type: 'array', prefixItems: [{ type: 'number' }, { type: 'string' }], items: false, minItems: 2 },
  anything: {},
  children: { type: 'array', items: { $ref: '#' } },
});

/** Definitions that refer to each other, one of them not an object. */
export const FAMILY = {
  ...closed({ head: { $ref: '#/$defs/Person' } }),
  $defs: {
    Person: closed({ name: { type: 'string', minLength: 1 }, pets: { $ref: '#/$defs/Pets' } }),
    Pets: { type: 'array', items: closed({ owner: { anyOf: [{ $ref: '#/$defs/Person' }, { type: 'null' }] } }) },
  },
};

const LEAF = { scores: {}, point: [0.5, ''], anything: null, children: [] };
export const TREE_ANSWER = {
  scores: { a: 1, 'b c': 10 },
  point: [1.5, 'x'],
  anything: { k: [true] },
  children: [LEAF],
};

const INCIDENTAL = ['$schema', '$defs', '$ref', 'id', 'title', 'default'];

/** A schema with references written out to a fixed depth, and without what Zod and Pydantic add or spell otherwise. */
export function essence(root, withDescriptions = true, node = root, depth = 8) {
  if (!isObject(node)) return node;
  if (depth === 0) return {};
  const target = node.$ref && essence(root, withDescriptions, valueAt(root, toPath(node.$ref.slice(1))), depth);
  const inner = (each) => essence(root, withDescriptions, each, depth - 1);
  const isNoise = (key, value) =>
    INCIDENTAL.includes(key) ||
    Math.abs(value) === Number.MAX_SAFE_INTEGER ||
    (key === 'description' && !withDescriptions) ||
    (key === 'type' && (node.enum || node.const)) ||
    (key === 'pattern' && node.format) ||
    (key === 'propertyNames' && Object.keys(value).length === 1) ||
    (node.prefixItems && (key === 'maxItems' || key === 'items'));
  const entries = Object.entries(node)
    .filter(([key, value]) => !isNoise(key, value))
    .map(([key, value]) => {
      if (key === 'pattern') return [key, new RegExp(value).source];
      if (key === 'properties') return [key, Object.entries(value).map(([name, each]) => [name, inner(each)])];
      return [key, Array.isArray(value) ? value.map(inner) : inner(value)];
    });
  return { ...target, ...Object.fromEntries(entries) };
}

/** The types of an imported program, rather than the literal schema that it also holds and sends. */
export const declaredIn = ({ schemas }) => schemas.find(({ places }) => !places);

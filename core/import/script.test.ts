import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { expect, test } from 'vitest';
import { throughHelper } from './code/script/helper.ts';
import { readImport } from './read.ts';
import { entryOf } from './together.ts';

const text = { type: 'string' };
const closed = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const A = 'z.object({ a: z.string() })';
const USE = 'export const S = z.object({ x: X });';

test.each([
  ['.js for .ts', 'import { X } from "./x.js";', { 'x.ts': `export const X = ${A}` }],
  [
    'an index file',
    'import { X } from "./lib";',
    { 'lib/index.ts': 'export * from "./x"', 'lib/x.ts': `export const X = ${A}` },
  ],
  [
    'a renamed re-export',
    'import { Y as X } from "../a";',
    { '../a.ts': 'export { Z as Y } from "./b/c.js"', '../b/c.js': `const Z = ${A}; export { Z }` },
  ],
  ['a default', 'import X from "./x";', { 'x.mjs': `export default ${A}` }],
  [
    'a namespace',
    'import * as all from "./x"; const X = all.Y;',
    { 'x.ts': `export const Y = ${A}; export const db = connect()` },
  ],
  ['CommonJS', 'const { Y: X } = require("./x");', { 'x.js': `const Y = ${A};\nmodule.exports = { Y };` }],
  [
    'a circle',
    'import { X } from "./x"; export const T = z.string();',
    { 'x.ts': 'import { T } from "./main"; export const X = z.object({ a: T })' },
  ],
  [
    'a name in both files',
    'import { X } from "./x"; const T = z.int();',
    { 'x.ts': '\uFEFFconst T = z.string();\r\nexport const X = z.object({ a: T })' },
  ],
])('follows %s', async (_, imports, files) => {
  const found = await readImport(`${imports}\n${USE}`, { fileName: 'main.ts', readFile: async (path) => files[path] });
  expect([JSON.parse(found.schema), found.unread, found.skipped]).toEqual([closed({ x: closed({ a: text }) }), [], []]);
});

test.each([
  [{}, 'X is imported from "./x"'],
  [{ 'x.ts': 'export { X } from "./y"', 'y.ts': 'export { X } from "./x"' }, 'X is imported'],
  [{ 'x.ts': 'export * from "./y"', 'y.ts': 'export * from "./x"' }, 'X is imported'],
  [{ 'x.ts': 'import { Id } from "ids";\nexport const X = z.object({ id: Id })' }, 'x.ts, line 2: Id is imported'],
])('names what %j leaves unread', async (files, words) => {
  const found = await readImport(`import { X } from "./x";\n${USE}`, { readFile: async (path) => files[path] });
  expect(found.unread).toEqual([expect.stringContaining(words)]);
});

test('of files that come together, the one that imports the others is read', async () => {
  const files = { 'x.ts': `export const X = ${A}`, 'main.ts': `import { X } from "./models/x.js";\n${USE}` };
  expect(entryOf(files)).toBe('main.ts');
  expect(entryOf({ '__init__.py': 'from .bill import B', 'line.py': '', 'bill.py': 'from .line import L' })).toBe(
    'bill.py',
  );
  expect(await readImport(files['main.ts'], { files })).toMatchObject({ unread: [] });
});

test.each([
  {
    type: 'object',
    properties: { n: { type: 'integer', minimum: 1, description: 'd' }, s: { ...text, pattern: 'a', format: 'x' } },
  },
  { type: 'object', additionalProperties: text, title: 't', $schema: 'x' },
  {
    oneOf: [
      { ...text, enum: ['a'] },
      { $ref: '#/$defs/a', default: 1 },
    ],
    $defs: { a: { const: 1, type: 'integer' } },
  },
  { type: 'array', minItems: 2, items: { type: ['array', 'null'], items: text, minItems: 1 } },
])('rewrites schema %# as the SDK does', (schema) => {
  expect(throughHelper(schema)).toEqual(transformJSONSchema(schema));
});

test.each([
  [`const InvoiceSchema = ${A}`, undefined, 'Invoice'],
  [JSON.stringify({ ...closed({ a: text }), title: 'Bill' }), 'a.json', 'Bill'],
  [JSON.stringify(closed({ a: text })), 'order.schema.json', 'order'],
  [JSON.stringify(closed({ a: text })), undefined, undefined],
])('names a draft after %s', async (source, fileName, title) => {
  expect((await readImport(source, { fileName })).title).toBe(title);
});

test('preselects the component that uses the others', async () => {
  const to = (name) => closed({ a: { $ref: `#/components/schemas/${name}` } });
  const api = JSON.stringify({
    components: { schemas: { Money: text, Line: to('Money'), Invoice: to('Line'), Error: text } },
  });
  expect(await readImport(api)).toMatchObject({ choice: 2, title: 'Invoice' });
  expect(await readImport(api, { choice: 0 })).toMatchObject({ choice: 0, title: 'Money' });
});

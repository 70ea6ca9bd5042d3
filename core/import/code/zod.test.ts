import { expect, test } from 'vitest';
import application from './fixtures/application.txt?raw';
import { readZod } from './zod.ts';

const object = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});
const string = { type: 'string' };
const A = object({ a: string });

test.each([
  ['as written', application],
  ['with CRLF, a BOM and an indent', `\uFEFF${application.replace(/^/gm, '\t').replaceAll('\n', '\r\n')}`],
])('runs only the declarations of an application, %s', async (_, source) => {
  const { schemas, problems } = await readZod(source);
  const price = { type: 'number', exclusiveMinimum: 0, description: 'In EUR or JPY' };
  expect(problems).toEqual([]);
  expect(schemas.map(({ name }) => name)).toEqual(['Invoice', 'Settings', 'Line', 'price']);
  expect(schemas[0].schema).toEqual(
    object({
      status: { type: 'string', enum: ['open', 'paid'] },
      currency: { anyOf: [{ type: 'string', enum: ['EUR', 'JPY'] }, { type: 'null' }] },
      lines: {
        type: 'array',
        maxItems: 5,
        items: object({ price, quantity: { type: 'integer', default: 1 } }, ['price']),
      },
    }),
  );
});

test.each([
  'z.object({ a: z.string() })',
  '```ts\nz\n  .object({ a: z.string() });\n```',
  'export default z.object({ a: z.string() })',
  'import * as v from "zod/v4"\nconst S = v.object({ a: v.string() })',
  'import { object, string as text } from "zod"\nconst S = object({ a: text() })',
  'import { z } from "./lib"\nconst S = z.object({ a: z.string() })',
  'const { z } = require("zod");\nconst S = z.object({ a: z.string() });\nmodule.exports = { S };',
  'const B = z.object({ a: z.string(), b: z.int() });\nconst S = B.omit({ b: true });',
  'const shape = { a: z.string() };\nconst S = z.object({ ...shape });',
  'const all = { S: z.object({ a: z.string() }) };\nzodOutputFormat(all.S);',
  'async function main() {\n  const S = z.object({ a: z.string() });\n  await go(S);\n}\nmain();',
  'await parse({ format: zodOutputFormat(z.object({ a: z.string() })) });\nconst Other = z.int();',
  'const tool = betaZodTool({ name: "t", inputSchema: z.object({ a: z.string() }), run });',
  'const S = z.object({ a: z.string() });\nexport const Page = () => <p className="x">{S.description}</p>;',
  'const S = z.object({ a: z.string() });\nfunction f(S) { return zodOutputFormat(S) }',
])('finds the root in %j', async (source) => {
  const { schemas, problems } = await readZod(source);
  expect([schemas[0]?.schema, problems]).toEqual([A, []]);
});

test('leaves out noise and keeps what says more', async () => {
  const cases = {
    'z.number().int()': { type: 'integer' },
    'z.int().min(0)': { type: 'integer', minimum: 0 },
    'z.string().email().describe("d").optional()': { ...string, format: 'email', description: 'd' },
    'z.uuid()': { ...string, format: 'uuid' },
    'z.iso.datetime()': { ...string, format: 'date-time' },
    'z.iso.date()': { ...string, format: 'date' },
    'z.email().regex(/x$/)': { ...string, format: 'email', pattern: 'x$' },
    'z.string().email().min(3).nullish()': { anyOf: [{ ...string, format: 'email', minLength: 3 }, { type: 'null' }] },
    'z.string().email().max(9).describe("d").default("a")': {
      ...string,
      format: 'email',
      maxLength: 9,
      description: 'd',
      default: 'a',
    },
    'z.email({ pattern: /^a@b$/ })': { ...string, format: 'email', pattern: '^a@b$' },
    'z.string().startsWith("a")': { ...string, pattern: '^a.*' },
    'z.record(z.string(), z.string())': { type: 'object', additionalProperties: string },
    'z.looseObject({ a: z.string() })': { ...A, additionalProperties: {} },
    'z.object({ a: z.string() }).and(z.object({ b: z.string() }))': object({ a: string, b: string }),
  };
  const { schemas, problems } = await readZod(Object.keys(cases).join(';\n'));
  expect([schemas.map(({ schema }) => schema).reverse(), problems]).toEqual([Object.values(cases), []]);
});

test('reads recursion', async () => {
  const { schemas } = await readZod('const T = z.object({ get all() { return z.array(T) }, next: z.lazy(() => T) })');
  expect(schemas[0].schema).toEqual(object({ all: { type: 'array', items: { $ref: '#' } }, next: { $ref: '#' } }));
});

test.each([
  ['z.string().refine((text) => isValid(text))', '.refine()', string],
  ['z.string().superRefine(Imported)', '.superRefine()', string],
  ['z.string().default(() => crypto.randomUUID())', 'has no default', string],
  ['z.number().default(() => Date.now()).describe("d")', 'has no default', { type: 'number', description: 'd' }],
  ['z.string({ description: "d" })', 'Use .describe()', string],
  ['z.string().transform(Number)', '.transform()', string],
  ['z.string().pipe(z.email())', '.pipe()', string],
  ['z.string().regex(/^a$/i)', '/i is lost', { ...string, pattern: '^a$' }],
  ['z.coerce.date()', 'z.date()', { ...string, format: 'date-time' }],
  ['z.bigint()', 'z.bigint()', { type: 'integer' }],
  ['z.set(z.string())', 'z.set()', {}],
  ['Imported', 'Imported is imported from "./other"', {}],
  ['z.array(Missing)', 'Missing is not declared', { type: 'array', items: {} }],
  ['z.enum(Imported)', 'Imported is imported from "./other"', undefined],
  ['z.string().max(Imported)', 'Imported is imported from "./other"', undefined],
  ['z.string().describe(process.env.TEXT)', 'process is not declared', undefined],
  ['z.string().describe(fetch("/text"))', 'fetch is not declared', undefined],
  ['z.strin()', 'not a function', undefined],
  ['z.string() z', 'could not be read', undefined],
])('names the line of %s', async (field, message, schema) => {
  const { schemas, problems } = await readZod(
    `import { Imported } from './other';\nconst S = z.object({\n  a: ${field},\n});`,
  );
  expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining(message) }]);
  expect(schemas[0]?.schema.properties.a).toEqual(schema);
});

test.each([
  ['import { S } from "./s";\nzodOutputFormat(S);', 2, 'S is imported from "./s"'],
  ['import { Base } from "./s";\nconst S = Base.extend({ a: z.string() });', 2, 'Base is imported from "./s"'],
  ['const tags = await load();\nconst S = z.enum(tags);', 1, 'tags is awaited'],
  ['const tags = ["a"];\ntags.push("b");\nconst S = z.enum(tags);', 2, 'This changes tags'],
  ['const S = z.array(T);\nconst T = z.array(S);', 2, 'z.lazy()'],
  ['const S = z.object({ a: z.string(),', 2, /could not be read|not valid/],
  ['const dive = () => dive() + 1;\nconst S = z.literal(dive());', 1, /stack/],
  ['const n = 1;', undefined, 'No Zod schema'],
])('explains %j', async (source, line, message) => {
  const { problems } = await readZod(source);
  expect(problems.map((each) => [each.line, each.message])).toContainEqual([line, expect.stringMatching(message)]);
});

test.each([
  ['for (;;) try { for (;;); } catch {}', { milliseconds: 500, megabytes: 32 }, 'time limit'],
  ['/^(a+)+$/.test("a".repeat(60) + "!")', { milliseconds: 500, megabytes: 32 }, 'time limit'],
  ['for (const all = []; ; ) all.push(new Uint8Array(1e6))', { milliseconds: 20_000, megabytes: 32 }, 'out of memory'],
])('stops %s', async (body, limits, message) => {
  const { schemas, problems } = await readZod(`const S = z.literal((() => { ${body} })());`, limits);
  expect([schemas, problems]).toMatchObject([[], [{ line: 1, message: expect.stringContaining(message) }]]);
});

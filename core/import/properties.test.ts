import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { createValidator } from '../schema/validate/validate.ts';
import { readCurl } from './curl.ts';
import { readValues } from './json.ts';
import { readLiteral } from './literal.ts';
import { readImport } from './read.ts';
import { draftFromBody } from './request.ts';
import { inferSchema } from './samples.ts';
import { meaningOf, sentAgain } from './testing.ts';
import { readYaml } from './yaml.ts';

const seeded = { seed: 1, numRuns: 200 };
const text = fc.string({ unit: fc.constantFrom(...'a \n\t"\'\\$`#{}(),:-é日😀') });
const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.constantFrom(null, true, false, 1.5, -2e-9),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(text, tie('value'), { maxKeys: 3 }),
  ),
}));
const object = fc.dictionary(text, anyValue, { maxKeys: 4 });
const valuesOf = (read) => JSON.stringify(read.roots?.map(({ value }) => value) ?? read);

function python(value) {
  if (typeof value === 'string') return `('${value.replace(/['\\]/g, '\\$&').replaceAll('\n', "\\n' # more\n '")}')`;
  if (Array.isArray(value)) return `(${value.map((item) => `${python(item)},`).join('\n')})`;
  if (value && typeof value === 'object')
    return `{${Object.entries(value).map((pair) => pair.map(python).join(': '))}}`;
  return { true: 'True', false: 'False', null: 'None' }[value] ?? String(value);
}

test.each([
  ['Python', (value) => readLiteral(python(value))],
  [
    'YAML',
    (value) =>
      readYaml(toYaml(value, { blockQuote: false, doubleQuotedAsJSON: true, defaultStringType: 'QUOTE_DOUBLE' })),
  ],
])('a value written in %s is read back', (_, through) => {
  fc.assert(
    fc.property(object, (value) => void expect(valuesOf(through(value))).toBe(JSON.stringify([value]))),
    seeded,
  );
});

test.each([
  (json) => `curl x -d '${json.replaceAll("'", "'\\''")}'`,
  (json) => `curl x -d "${json.replace(/["$`\\]/g, '\\$&')}"`,
  (json) => `curl x --data-raw $'${json.replace(/['\\]/g, '\\$&')}'`,
  (json) => `curl x -d @- <<'END'\n${json}\nEND`,
  (json) => `curl x -d @- <<END\n${json.replace(/[$`\\]/g, '\\$&')}\nEND`,
])('a body survives shell quoting %#', (command) => {
  const property = fc.property(object, (body) => {
    expect(JSON.stringify(readCurl(command(JSON.stringify(body, null, 1))).body)).toBe(JSON.stringify(body));
  });
  fc.assert(property, seeded);
});

test('an inferred schema takes every one of its samples', () => {
  const property = fc.property(fc.array(object, { minLength: 1 }), (samples) => {
    const values = readValues(samples.map((sample) => JSON.stringify(sample)).join('\n'));
    const validate = createValidator(inferSchema(values.roots, values.text).schema);
    expect([values.roots.length, values.roots.flatMap(({ value }) => validate(value))]).toEqual([samples.length, []]);
  });
  fc.assert(property, seeded);
});

test('a request is sent again with the same meaning', async () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAEC' } };
  const block = fc.oneof(
    fc.constantFrom(image, { ...image, cache_control: {} }),
    fc.record({ type: fc.constant('text'), text }),
  );
  const content = fc.oneof(text, fc.array(block, { maxLength: 3 }));
  const tool = fc.record(
    { name: text, input_schema: object, strict: fc.boolean(), cache_control: object },
    { requiredKeys: ['name'] },
  );
  const body = fc.record(
    {
      anthropic_version: fc.constant('vertex-2023-10-16'),
      max_tokens: anyValue,
      messages: fc.array(fc.record({ role: fc.constantFrom('user', 'user', 'assistant', 'system'), content }), {
        maxLength: 3,
      }),
      system: content,
      tools: fc.array(tool, { maxLength: 3 }),
      tool_choice: fc.constantFrom({ type: 'any' }, { type: 'any', disable_parallel_tool_use: true }),
      output_config: fc.record(
        { effort: text, format: fc.record({ type: fc.constant('json_schema'), schema: object }) },
        { requiredKeys: [] },
      ),
      temperature: anyValue,
    },
    { requiredKeys: ['anthropic_version', 'max_tokens', 'messages'] },
  );
  const property = fc.asyncProperty(body, async (request) => {
    expect(meaningOf(await sentAgain(await draftFromBody(request), request))).toEqual(meaningOf(request));
  });
  await fc.assert(property, seeded);
});

test('any text gets an answer and no exception', async () => {
  const pieces = [
    'curl ',
    '-d ',
    '<<E\n',
    '\nE\n',
    '$(',
    'cat ',
    '```\n',
    'a: ',
    '- ',
    '*a',
    '&a ',
    'x = ',
    '"a"',
    'True',
    '1',
    ...'{}[](),:\'"\\\n|<> ',
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }),
    async (parts) => {
      const read = await readImport(parts.join(''));
      expect(read.form ?? read.message).toMatch(/\w/);
    },
  );
  await fc.assert(property, { ...seeded, numRuns: 3000 });
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readPydantic } from './pydantic.ts';

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const source = readFileSync(fixture('models.py'), 'utf8');
const expected = JSON.parse(readFileSync(fixture('models.json'), 'utf8'));
const reading = await readPydantic(source);
const model = (...lines) => `class M(BaseModel):\n${lines.map((line) => `    ${line}\n`).join('')}`;

describe('the fixture models', () => {
  test('are all read, with no problem', () => {
    expect(reading.problems).toEqual([]);
    expect(reading.schemas.map(({ name }) => name).sort()).toEqual([...Object.keys(expected), 'Outer.Inner'].sort());
  });

  // A Decimal's limits bind both of its forms, which Pydantic's schema does not say. See decimal.test.ts.
  test.each(Object.keys(expected).filter((name) => name !== 'Money'))('%s is as Pydantic gives it', (name) => {
    const { schema } = reading.schemas.find((each) => each.name === name);
    expect(schema).toStrictEqual(expected[name]);
    expect(Object.keys(schema.properties ?? {})).toEqual(Object.keys(expected[name].properties ?? {}));
  });

  test.runIf(process.env.FORMWORK_TEST_PYTHON)('have the schemas that real Pydantic gives', () => {
    const printed = execFileSync(process.env.FORMWORK_TEST_PYTHON, ['-B', fixture('print_schemas.py')]);
    expect(JSON.parse(printed)).toEqual(expected);
  });

  test.each([
    ['CRLF', source.replaceAll('\n', '\r\n')],
    ['a BOM', `\uFEFF${source}`],
    ['tabs', source.replace(/^(?: {4})+/gm, (indent) => '\t'.repeat(indent.length / 4))],
    ['an indent', source.replace(/^/gm, '      ')],
    ['a fence', `\`\`\`python\n${source}\`\`\``],
    ['no last newline', source.trimEnd()],
  ])('read the same with %s', async (_, text) => {
    expect(await readPydantic(text)).toEqual(reading);
  });
});

test.each([
  ['', 'C'],
  ['client.messages.parse(model="m", output_format=A)', 'A'],
  ['def main():\n    return transform_schema(A)', 'A'],
  ['print(A.model_json_schema())', 'A'],
  ['class D(BaseModel):\n    e: "E"\nclass E(BaseModel):\n    n: int', 'D'],
  ['async def main():\n    class D(BaseModel):\n        n: int\n    await parse(output_format=D)', 'D'],
])('the root after %j is %s', async (rest, name) => {
  const text = `class A(BaseModel):\n    n: int\nclass B(A):\n    m: int\nclass C(BaseModel):\n    b: B\n${rest}`;
  const { schemas, problems } = await readPydantic(text);
  expect([schemas[0].name, problems]).toEqual([name, []]);
});

test.each([
  [
    `from .geo import Place\n${model('a: list[Place]')}`,
    3,
    'Place is imported from .geo',
    { type: 'array', items: {} },
  ],
  [`from mine import date\n${model('a: date')}`, 3, 'date is imported from mine', {}],
  [model('a: Place'), 2, 'Place is neither defined here nor a known type', {}],
  [model('a: int = compute()'), 2, 'its default is left out', { type: 'integer' }],
  [model('a: int = Field(', '  le=config.LIMIT)'), 3, 'le is left out', { type: 'integer' }],
  [model('a: str = Field(regex="x")'), 2, 'regex is not an option', { type: 'string' }],
  [model('a: str = Field(**shared())'), 2, 'it is left out', { type: 'string' }],
  [model('a: date = Field(gt=date(2020, 1, 1))'), 2, 'gt is left out', { type: 'string', format: 'date' }],
  [model('a: Annotated[int, AfterValidator(even)]'), 2, 'AfterValidator', { type: 'integer' }],
  [model('a: int', '@field_validator("a")', 'def even(cls, v): ...'), 3, 'M.even is a validator', { type: 'integer' }],
  [model('a: int', 'if DEBUG:', '    b: int'), 3, 'would have to be run', { type: 'integer' }],
  [model('a: int', 'model_config = ConfigDict(alias_generator=lambda n: n)'), 3, 'Python name', { type: 'integer' }],
  [model('a: int', 'b int'), 3, 'not valid Python', { type: 'integer' }],
  [`N = 1\nN += 1\n${model('a: int = N')}`, 4, 'N is known only when', { type: 'integer' }],
  [`V = ["x"]\nV.append("y")\n${model('a: Literal[*V]')}`, 4, /only when|not valid/, {}],
  [`T = TypeVar("T")\n${model('a: T')}`, 1, 'TypeVar', {}],
  [`A = "A"\n${model('a: A')}`, 1, 'defined by itself', {}],
  ['from app import Base\nclass M(Base):\n    a: int', 2, 'Base is imported from app', { type: 'integer' }],
])('names what it cannot read in %j', async (text, line, message, schema) => {
  const { schemas, problems } = await readPydantic(text);
  expect(problems[0]).toMatchObject({ line, message: expect.stringMatching(message) });
  expect(problems.at(-1).message).toContain('M.model_json_schema()');
  expect(schemas[0].schema.properties.a).toEqual({ title: 'A', ...schema });
});

const doubling = (first, next) =>
  [`A0 = ${first}`, ...Array.from({ length: 60 }, (_, n) => `A${n + 1} = ${next(`A${n}`)}`)].join('\n');

test.each([
  ['a model made by a call', `${model('a: int')}parse(output_format=create_model("N"))`, 'output format is not read'],
  ['types that double', `${doubling('int', (a) => `tuple[${a}, ${a}]`)}\n${model('a: A60')}`, 'expand too far'],
  ['values that double', `${doubling('1', (a) => `[${a}, ${a}]`)}\n${model('a: list = A60')}`, 'too large'],
  ['text that doubles', `${doubling('"x"', (a) => `${a} + ${a}`)}\n${model('a: str = A60')}`, 'default is left out'],
  ['deep nesting', model(`a: ${'list['.repeat(120)}int${']'.repeat(120)}`), /too deeply|not valid/],
  ['a source over the limit', '#'.repeat(3_000_000), '2 MB'],
])('explains %s', async (_, text, message) => {
  expect((await readPydantic(text)).problems[0].message).toMatch(message);
});

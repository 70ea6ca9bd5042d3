import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { adaptSchema } from '../../../adapt/adapter.ts';
import { readPydantic } from '../pydantic.ts';

const sourceOf = (field) =>
  `from decimal import Decimal\nfrom typing import Optional\nfrom pydantic import BaseModel, Field, condecimal\nclass M(BaseModel):\n    a: ${field}\n`;

async function testOf(field) {
  const { schemas, problems } = await readPydantic(sourceOf(field));
  expect(problems).toEqual([]);
  const { validate } = adaptSchema(schemas[0].schema);
  return (a) => validate({ a }).length === 0;
}

const CASES = [
  ['Decimal = Field(ge=0, le=1000)', '0 -0 999.50 1000 1000.00 +01000', '10100 1000.01 1001 -0.01'],
  ['Decimal = Field(gt=0, decimal_places=2)', '0.01 19.99 1.500', '0 0.00 -1 1.005'],
  ['Decimal = Field(gt=Decimal("-2.5"), lt=Decimal("0.05"))', '-2.49 0 0.049', '-2.5 -3 0.05 0.050 1'],
  ['Decimal = Field(lt=0, ge=-190)', '-0.001 -190 -19', '0 -0.0 -190.1 -200 -1000'],
  ['Decimal = Field(le=0)', '0 -4', '0.1'],
  ['Decimal = Field(ge=Decimal("12.95"), le=Decimal("99.9"))', '12.95 13 99.9', '12.9 1.295 99.91 100'],
  ['condecimal(max_digits=5, decimal_places=2)', '999.99 -999.99 0.1', '1000 -1000 1.234'],
  ['condecimal(max_digits=4)', '1234 12.34 0.1234 -1.200000', '12345 10000.0 123.45 0.12345 0.00001'],
  ['Optional[Decimal] = Field(None, multiple_of=Decimal("0.01"))', '19.99 3', '0.001'],
];
const numbersOf = (list) => list.split(' ');

test.each(CASES)('%s holds numbers and text to its limits', async (field, good, bad) => {
  const fits = await testOf(field);
  const values = numbersOf(`${good} ${bad}`);
  expect(values.filter(fits)).toEqual(numbersOf(good));
  expect(values.filter((text) => fits(Number(text)))).toEqual(numbersOf(good));
});

test('a step that no pattern expresses leaves only the number', async () => {
  const fits = await testOf('Decimal = Field(multiple_of=Decimal("0.25"), decimal_places=1)');
  expect([0.5, 0.75, 0.3, '0.3'].filter(fits)).toEqual([0.5]);
});

const JUDGE = `
import json, sys
source, values = json.load(sys.stdin)
exec(source)
def fits(value):
    try: return bool(M.model_validate_json(json.dumps({"a": value})))
    except ValueError: return False
print(json.dumps([value for value in values if fits(value)]))`;

test.runIf(process.env.FORMWORK_TEST_PYTHON).each(CASES)('%s agrees with real Pydantic', async (field) => {
  const texts = numbersOf(CASES.flatMap(([, ...lists]) => lists).join(' ')).concat('.5', '5.', '', '.', '1.2.3');
  const values = [...texts, ...texts.map(Number).filter((value) => Number.isFinite(value) && !Object.is(value, -0))];
  const input = JSON.stringify([sourceOf(field), values]);
  const printed = execFileSync(process.env.FORMWORK_TEST_PYTHON, ['-c', JUDGE], { input });
  expect(values.filter(await testOf(field))).toEqual(JSON.parse(printed));
});

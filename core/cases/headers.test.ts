import { expect, test } from 'vitest';
import { newMessage } from '../draft/draft.ts';
import { object, string } from '../rules/testing.ts';
import { readExpectations } from './expected.ts';
import { planBatch } from './plan.ts';
import { readTable } from './table.ts';
import { draftWith } from './testing.ts';

const schema = JSON.stringify(
  object({
    total: string,
    issued: { ...string, title: 'Date of issue' },
    supplier: object({ name: string, city: string, total: string }),
    buyer: { ...object({ name: string }), title: 'Customer' },
    lines: { type: 'array', items: object({ product: string }) },
  }),
);
const draftFor = (header, prompt = '{{text}}') =>
  draftWith(['text', header], [['a', 'b']], {
    output: { enabled: true, schema },
    messages: [newMessage('user', prompt)],
  });

test.each([
  ['Expected Total', '/total'],
  ['Expected City', '/supplier/city'],
  ['EXPECTED_SUPPLIER_NAME', '/supplier/name'],
  ['Expected: supplier total', '/supplier/total'],
  ['Expected date of issue', '/issued'],
  ['expectedCustomerName', '/buyer/name'],
  ['Expected (city)', '/supplier/city'],
  ['City (expected)', '/supplier/city'],
  ['city_expected', '/supplier/city'],
  ['total expected', '/total'],
  ['Expect Total', '/total'],
  ['expectTotal', '/total'],
  ['customerNameExpected', '/buyer/name'],
])('%s is checked against %s, typed or loaded', (header, pointer) => {
  const typed = draftFor(header);
  const loaded = { ...typed, cases: { ...typed.cases, ...readTable(`text,${header}\na,b`, typed) } };
  for (const draft of [typed, loaded]) expect(readExpectations(draft).byCase).toMatchObject([[{ pointer }]]);
});

test.each([
  ['Expected Town', 'names nothing in the schema'],
  ['expected.total.net', 'names nothing in the schema'],
  ['Expected Name', '`expected.supplier.name` or `expected.buyer.name`'],
  ['Expected Product', '`expected.lines[0].product`'],
])('%s is reported before any call', (header, words) =>
  expect(planBatch(draftFor(header), 'vertex').problem).toContain(words),
);

test('a column that a prompt uses is an input', () =>
  expect(readExpectations(draftFor('Expected Total', '{{expected_total}}'))).toEqual({ byCase: [[]], problems: [] }));

test('a schema that refers to itself is searched to an end', () => {
  const tree = JSON.stringify(object(Object.fromEntries([...'abcdefghij'].map((key) => [key, { $ref: '#' }]))));
  const draft = { ...draftFor('Expected Town'), output: { enabled: true, schema: tree } };
  expect(readExpectations(draft).problems).toEqual([expect.stringContaining('names nothing')]);
});

test.each(['unexpected', 'Expectations', 'life_expectancy'])('%s is an ordinary column', (header) =>
  expect(readExpectations(draftFor(header))).toEqual({ byCase: [[]], problems: [] }),
);

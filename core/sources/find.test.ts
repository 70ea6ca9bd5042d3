import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RawJson } from '../json/value.ts';
import { findSources } from './find.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const isConfirmed = ({ match }) => match === 'exact' || match === 'reformatted';

function find(value, text) {
  const [{ match, start, end }] = findSources(value, text);
  return [match, start === undefined ? undefined : text.slice(start, end)];
}

/** In these texts the expected place stands between `⟦` and `⟧`. */
const unmarked = (text) => [text.replace(/[⟦⟧]/g, ''), /⟦(.*)⟧/s.exec(text)?.[1]];

test.each([
  ['Baltic Tools Ltd.', 'From ⟦Baltic Tools Ltd.⟧ in Riga'],
  ['(M) Bhd', 'Aeon ⟦(M) Bhd⟧'],
  ['€', 'Total 5 ⟦€⟧'],
  ['C++', 'We use C and ⟦C++⟧.'],
  ['上海', '地址：⟦上海⟧市浦东'],
  ['2041', 'Order INV-⟦2041⟧'],
  ['2026-03-05', 'at ⟦2026-03-05⟧ 10:00'],
  [42, 'Room ⟦42⟧.'],
  [-5.5, 'Balance ⟦-5.5⟧'],
  [50, 'the ⟦50⟧m race'],
  [2, 'Widget,⟦2⟧,4.50'],
  [200, '{"sizes":[100,⟦200⟧,300]}'],
  [2026, 'on 05/03/⟦2026⟧'],
  [new RawJson('12345678901234567890'), 'id 12345678901234567891 or ⟦12345678901234567890⟧'],
])('%j is exact in %j', (value, marked) => {
  const [text, place] = unmarked(marked);
  expect(find(value, text)).toEqual(['exact', place]);
});

test.each([
  ['Baltic Tools Ltd', '⟦BALTIC  TOOLS,\r\nLTD⟧.'],
  ['Baltic Tools Ltd.', '⟦Baltic Tools Limited⟧'],
  ['Smith & Sons', '⟦Smith and Sons⟧'],
  ['confidential office', 'a ⟦confiden-\ntial ofﬁce⟧'],
  ['Café Straße', '⟦CAFE\u0301 STRASSE⟧'],
  ["O'Neil", '⟦O’Neil⟧'],
  ['+44 20 7946 0958', 'Call +⟦44 (20) 7946-0958⟧'],
  ['DE89370400440532013000', 'IBAN ⟦DE89 3704 0044 0532 0130 00⟧'],
  ['1000 units', '⟦1,000 units⟧'],
  ['1.5 mg', '⟦1,5mg⟧'],
  ['2 years', 'for ⟦two (2) years⟧ from'],
  ['3 years', 'a ⟦three-year⟧ term'],
  ['24 months', '⟦twenty-four months⟧'],
  ['EUR', '5,00 ⟦€⟧'],
  ['1234.5', '⟦1,234.50⟧'],
  [1234.56, '⟦1.234,56⟧ €'],
  [1234.56, '⟦1 234,56⟧ €'],
  [1234.56, "CHF ⟦1'234.56⟧"],
  [123456.5, '₹⟦1,23,456.50⟧'],
  [9, 'TOTAL RM⟦9.00⟧'],
  [100, '2 ⟦100.00⟧ 200.00'],
  [0.5, 'less ⟦.50⟧'],
  [-4210, 'Loss ⟦(4,210)⟧'],
  [4210, 'Loss (⟦4,210⟧)'],
  [-12, '⟦−$12.00⟧'],
  [2e9, '$⟦2 billion⟧'],
  [3.5e6, '⟦3,5 Mio⟧. €'],
  [13991e6, '(in millions)\nRevenue ⟦13,991⟧'],
  [0.195, 'VAT ⟦19.5%⟧'],
  [2, 'for ⟦two⟧ people'],
  [1280.5, '合计￥⟦１，２８０．５０⟧元'],
  [12000, '约⟦1.2万⟧人'],
  ['2026-03-05', '⟦2026年3月5日⟧'],
  ['2026-03-05', '开票日期：⟦２０２６年０３月０５日⟧'],
  ['2026-03-05', 'on ⟦5 March 2026⟧.'],
  ['2026-03-05', 'on Thursday, ⟦March 5th, 2026⟧'],
  ['2026-03-05', 'this ⟦5th day of March, 2026⟧'],
  ['2026-03-21', 'the ⟦twenty-first day of March 2026⟧'],
  ['2026-03-05', 'am ⟦5. März 2026⟧'],
  ['2026-03-01', 'le ⟦1er mars 2026⟧'],
  ['2026-03-05', 'el ⟦5 de marzo de 2026⟧'],
  ['2026-03-05', '⟦5 marca 2026⟧ r.'],
  ['2026-03-05', '⟦05-MAR-26⟧ 10:15'],
  ['2026-03-05', '⟦05MAR2026⟧'],
  ['2026-03-05', '⟦05.03.26⟧'],
  ['2026-03-05', '⟦3/5/2026⟧'],
  ['2026-03-05', 'ref ⟦20260305⟧'],
  ['5 March 2026', '⟦2026-03-05⟧'],
  ['2026-03-05T14:30:00Z', '⟦5 March 2026⟧ at 2:30 pm'],
  ['14:30:00', 'at ⟦2:30 PM⟧'],
  ['2026-03', 'in ⟦March 2026⟧'],
  ['Müller GmbH', '{"name":"⟦M\\u00fcller GmbH⟧"}'],
  ['上海', '{"city":"⟦\\u4e0a\\u6d77⟧"}'],
  ['berlin', '{"a":"line one\\n⟦Berlin⟧"}'],
  ['2026-03-05', '⟦March 3-5, 2026⟧'],
  ['2026-03-03', 'vom ⟦3. bis 5. März 2026⟧'],
  ['2014-07-01', 'period ⟦July 1 - July 31 , 2014⟧'],
  ['2026-03-21', '⟦二〇二六年三月二十一日⟧'],
  [120_000_000, '⟦1亿2000万⟧元'],
  [35_000, '⟦3万5千⟧元'],
  [35_000, '约⟦三万五⟧。'],
  [1280.5, '人民币⟦壹仟贰佰捌拾元伍角⟧'],
  [12_005, '⟦一万二千零五⟧人'],
  [150, 'Vis 2 ⟦150,00⟧ 300,00'],
  ['14:30', 'à ⟦14h30⟧'],
  ['14:30', 'um ⟦14.30 Uhr⟧'],
  ['Hauptstraße 5', '⟦Hauptstr. 5⟧'],
  ['+14155550132', 'Tel: (⟦415) 555-0132⟧'],
])('%j is reformatted in %j', (value, marked) => {
  const [text, place] = unmarked(marked);
  expect(find(value, text)).toEqual(['reformatted', place]);
});

test.each([
  ['A-2041', 'Order ⟦A-20417⟧'],
  ['Jonathan Meyer', 'Dear ⟦Jonathon Meyer⟧,'],
  ['Müller GmbH', '⟦Muller GmbH⟧'],
  [1284.5, 'Total ⟦1,248.50⟧'],
  [5, 'Discount ⟦-5.00⟧'],
  [-5, 'Fee ⟦5.00⟧'],
  ['2026-03-06', 'on ⟦5 March 2026⟧'],
  ['2026-05-03', 'From ⟦05/03/2026⟧ to 25/03/2026'],
  ['2026-03-05T15:30:00Z', '⟦5 March 2026⟧ at 2:30 pm'],
])('%j is only close in %j', (value, marked) => {
  const [text, place] = unmarked(marked);
  expect(find(value, text)).toEqual(['close', place]);
});

test.each([
  [540, '1,540.00'],
  [540, '1.540,00'],
  [540, '1 540,00 €'],
  [540, '540.25'],
  [540, '5400'],
  [540, '5.40'],
  [540, 'part X540B2'],
  ['540', '1,540.00'],
  ['540', '540,25'],
  ['540 units', '1,540 units'],
  [15, '1.5'],
  ['15', '1.5'],
  ['15 mg', '1.5 mg'],
  ['1.5 mg', '1-5 mg'],
  [12, 'on 3/12/2027'],
  [3, 'on 3/12/2027'],
  [5, 'on 2026-03-05'],
  [30, 'at 14:30'],
  [2e6, '$2 billion'],
  ['A-2041', 'A-2041-7'],
  ['Ann', 'Joanna Annesley'],
  ['art', 'department'],
  ['ann@example.com', 'jo.ann@example.com'],
  ['ann@example.com', 'ann@example.com.au'],
  ['C++', 'written in C'],
  ['A-', 'blood type A+'],
  ['$500', '€500'],
  ['OR', 'this or that'],
  ['due 1/12/2027', 'due 11/2/2027'],
  ['2026-05-03', '05.03.2026'],
  ['2026-03-05', '15 March 2026'],
  ['2026-03-05', '5 marks 2026'],
  ['2 years', 'twelve (12) years'],
  ['2 years', 'twenty-two years'],
  [2, 'twenty-two'],
  ['', 'anything'],
  ['x', ''],
  [1, 'Netto 1.000 €, MwSt 190,00 €'],
  [1.234, 'Subtotal $1,100.50, total $1,234'],
  [1250, 'weight 1.250 kg; price $3.50'],
  [2.4, '$2.4 billion'],
  [1.2, '金额1.2万元'],
  ['annlee@example.com', 'ann.lee@example.com'],
  ['refundable', 'non-refundable'],
  ['Jane Smith', 'Mary-Jane Smith'],
  ['02:30', 'at 2:30 PM'],
  [20, 'twenty five days'],
  ['+4920794609581', '+44 20 7946 09581'],
])('%j is not confirmed by %j', (value, text) => {
  expect(find(value, text)[0]).toMatch(/^(?:none|close)$/);
});

test.each([
  [{ discount: 15 }, 'Discount -15.00'],
  [{ revenue_billions: 2.4 }, '$2.4 billion'],
  [{ revenue: 2.4, scale: 1e9 }, '$2.4 billion'],
])('the field’s name lets %j be found in %j', (value, text) => {
  expect(isConfirmed(findSources(value, text)[0])).toBe(true);
});

test.each([
  [{ lines: [{ price: 100 }, { price: 50 }], total: 150 }, 'Widget 100.00, gadget 50.00, discount 10.00. Total 140.00'],
  [{ credit_score: 780 }, 'Credit score: 710'],
  [{ term_years: 5 }, 'Laufzeit: drei Jahre'],
])('%j is not excused where the text says otherwise: %j', (value, text) => {
  expect(findSources(value, text).at(-1)).toEqual({ pointer: expect.any(String), match: 'none' });
});

test('there is one source for each string and number, in order', () => {
  const sources = findSources({ a: [1, true, null, { 'b/c': 'x' }], d: 'y' }, 'y');
  expect(sources.map(({ pointer }) => pointer)).toEqual(['/a/0', '/a/3/b~1c', '/d']);
});

describe('a value that occurs several times', () => {
  const linesOf = (value, lines) => {
    const text = lines.join('\n');
    return findSources(value, text).map(({ start }) => text.slice(0, start).split('\n').length - 1);
  };

  test('goes to its own row, and to the line that names its field', () => {
    const lines = [
      'Invoice 2',
      'Bolts  2  10.00  20.00',
      'Nuts  2  10.00  20.00',
      'Subtotal 40.00',
      'Total 40.00',
      'Paid 40.00',
    ];
    const row = (name) => ({ name, quantity: 2, price: 10, amount: 20 });
    expect(linesOf({ lines: [row('Nuts'), row('Bolts')], paid: 40, total: 40, subtotal: 40 }, lines)).toEqual([
      2, 2, 2, 2, 1, 1, 1, 1, 5, 4, 3,
    ]);
  });

  test('goes to its label in another language', () => {
    expect(linesOf({ total: 40 }, ['Schrauben 40,00', 'Danke', 'Gesamtbetrag 40,00', 'Bar 40,00'])).toEqual([2]);
  });

  test('equal rows go to one line each', () => {
    expect(
      linesOf(
        [
          { item: 'Coffee', price: 3 },
          { item: 'Coffee', price: 3 },
          { item: 'Coffee', price: 4 },
        ],
        ['Coffee 3.00', 'Coffee 3.00', 'Coffee 4.00'],
      ),
    ).toEqual([0, 0, 1, 1, 2, 2]);
  });

  test('stays with its siblings', () => {
    const lines = ['Acme Ltd', 'Riga', '', 'Bill to', 'Globex SIA', 'Riga'];
    expect(
      linesOf({ customer: { name: 'Globex SIA', city: 'Riga' }, supplier: { name: 'Acme Ltd', city: 'Riga' } }, lines),
    ).toEqual([4, 5, 0, 1]);
  });

  test('keeps to its object in one line of JSON, and lists its other places', () => {
    const rows = [
      { sku: 'AB-1', stock: 7 },
      { sku: 'CD-2', stock: 7 },
    ];
    const text = JSON.stringify(rows);
    const [, first, , second] = findSources(rows, text);
    expect([first.start, second.start]).toEqual([text.indexOf('7'), text.lastIndexOf('7')]);
    expect(second.places.map(({ start }) => start)).toEqual([first.start, second.start]);
  });

  test('finds its row in any table', () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 4 })), {
          minLength: 2,
          maxLength: 60,
        }),
        (cells) => {
          const rows = cells.map(([quantity, price], index) => ({
            quantity,
            name: `Part ${(index + 370).toString(36)}z`,
            price: price * 2.5,
          }));
          const lines = rows.map(({ quantity, name, price }) => `${quantity}  ${name}  ${price.toFixed(2)}`);
          expect(linesOf(rows, lines)).toEqual(rows.flatMap((_, line) => [line, line, line]));
        },
      ),
      { ...SEEDED, numRuns: 60 },
    ));
});

test.each([
  [{ enum: ['high', 'low'] }, 'priority', 'high', 'choice'],
  [{ const: 'invoice' }, 'kind', 'invoice', 'choice'],
  [{ type: 'string' }, 'summary', 'A short bill', 'free-text'],
  [{ type: 'string', description: 'Explain the charge.' }, 'note', 'For parts', 'free-text'],
  [{ type: 'string', description: 'Quote the reason.' }, 'reason', 'For parts', undefined],
  [{ type: 'string' }, 'supplier', 'N/A', 'choice'],
  [{ type: 'string' }, 'priority', 'high', 'free-text'],
  [{ type: 'number' }, 'term_months', 24, 'computed'],
  [{ type: 'string' }, 'supplier', 'Globex', undefined],
  [{ type: 'number' }, 'confidence', 0.93, 'computed'],
  [{ type: 'number' }, 'weight_kg', 0.91, 'computed'],
  [{ type: 'number' }, 'weight_lb', 9, undefined],
  [{ type: 'number' }, 'total', 30.5, 'computed'],
  [{ type: 'number' }, 'total', 31.5, undefined],
])('under %j, a missing %s of %j is derived as %s', (schema, key, value, derivation) => {
  const answer = { lines: [{ price: 10 }, { price: 20.5 }], [key]: value };
  const sources = findSources(answer, 'Bolts 10.00\nNuts 20.50\nWeight 2 lb, for two years', {
    schema: { properties: { [key]: schema } },
  });
  expect(sources.at(-1)).toEqual({ pointer: `/${key}`, match: 'none', derivation });
});

const locale = fc.constantFrom(
  'en-US',
  'en-GB',
  'de-DE',
  'de-CH',
  'fr-FR',
  'es-ES',
  'it-IT',
  'nl-NL',
  'pt-BR',
  'pl-PL',
  'sv-SE',
  'zh-CN',
);

test('an amount is confirmed as any locale writes it, and one with another digit is not', () =>
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e10 }), fc.integer({ min: 0, max: 5 }), locale, (cents, place, name) => {
      const text = `Total: ${(cents / 100).toLocaleString(name, { style: 'currency', currency: 'EUR' })}.`;
      expect(findSources([cents / 100, (cents + 10 ** place) / 100], text).map(isConfirmed), text).toEqual([
        true,
        false,
      ]);
    }),
    SEEDED,
  ));

test('a date is confirmed as any locale writes it, and the next day is not', () =>
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 25_000 }),
      locale,
      fc.constantFrom('short', 'medium', 'long', 'full'),
      (days, name, dateStyle) => {
        const [date, next] = [days, days + 1].map((day) => new Date(day * 86_400_000));
        const text = `Date: ${date.toLocaleDateString(name, { dateStyle, timeZone: 'UTC' })}\n`;
        expect(
          findSources(
            [date, next].map((each) => each.toJSON().slice(0, 10)),
            text,
          ).map(isConfirmed),
          text,
        ).toEqual([true, false]);
      },
    ),
    SEEDED,
  ));

test('any value and text give places within the text, and an exact one is the value', () => {
  const junk = fc.string({ unit: fc.constantFrom(...'aAb 1209.,-/:()%ßﬁé中\n€\u0301', '😀'), maxLength: 30 });
  fc.assert(
    fc.property(fc.array(fc.oneof(junk, fc.integer({ min: -20, max: 200 }))), junk, (values, extra) => {
      const text = `${extra} ${values.join(' ')}`;
      for (const [index, { match, start, end }] of findSources(values, text).entries()) {
        if (match !== 'none') expect(start >= 0 && start < end && end <= text.length).toBe(true);
        if (match === 'exact') expect(text.slice(start, end)).toBe(String(values[index]));
      }
    }),
    SEEDED,
  );
});

import { expect, test } from 'vitest';
import { toPath } from '../json/pointer.ts';
import { RawJson } from '../json/value.ts';
import { formatMoney } from './money.ts';

const shown = (answer, pointer, options = {}) =>
  formatMoney(answer, toPath(pointer), { locale: 'en', ...options })?.replace(/\s/g, ' ');
const euros = (fields) => ({ currency: 'EUR', ...fields });

test.each(
  'total amount unit_price unitPrice subtotal amount_due total_incl_vat tax_amount total_tax net hotel_cost price_per_night Gesamtbetrag 金额'.split(
    ' ',
  ),
)('%s is money', (key) => expect(shown(euros({ [key]: 154 }), `/${key}`)).toBe('€154.00'));

test.each(
  'quantity tax_rate vat_percent exchange_rate discount_pct invoice_number id price_id payment_id total_pages total_items item_total_count net_weight dose_amount due_days amount_cents total_usd cost_center number_of_fees year value tax'.split(
    ' ',
  ),
)('%s is not plainly money', (key) => expect(shown(euros({ [key]: 154 }), `/${key}`)).toBeUndefined());

test.each([
  [{ total: 5 }, '/total', undefined],
  [{ currency: 'unknown', total: 5 }, '/total', undefined],
  [{ currency_code: 'gbp', total: 5 }, '/total', '£5.00'],
  [{ currency: { code: 'CHF' }, total: 5 }, '/total', 'CHF 5.00'],
  [{ currency: '$', total: -5 }, '/total', '-$5.00'],
  [{ currency: 'JPY', total: 12000 }, '/total', '¥12,000'],
  [{ currency: 'JPY', total: 0.5 }, '/total', '¥0.5'],
  [{ price: { value: 5, currency: 'USD' } }, '/price/value', '$5.00'],
  [{ other: { currency: 'USD' }, total: 5 }, '/total', undefined],
  [euros({ lines: [{ quantity: 2, unit_price: 1, amount: 2 }] }), '/lines/0/amount', '€2.00'],
  [euros({ lines: [{ amount: 2, currency: 'USD' }] }), '/lines/0/amount', '$2.00'],
  [euros({ lines: [{ amount: 2, currency: null }] }), '/lines/0/amount', '€2.00'],
  [euros({ lines: [{ amount: 2, currency: 'points' }] }), '/lines/0/amount', undefined],
  [euros({ lines: [{ amount: 2, unit: 'kg' }] }), '/lines/0/amount', undefined],
  [euros({ lines: [{ amount: 2, price: 9 }] }), '/lines/0/amount', undefined],
  [euros({ lines: [{ total: 200, vat: 19 }] }), '/lines/0/vat', undefined],
  [euros({ original_currency: 'USD', original_amount: 2, total: 1 }), '/original_amount', '$2.00'],
  [euros({ original_currency: 'USD', original_amount: 2, total: 1 }), '/total', '€1.00'],
  [euros({ weight: { net: 5 } }), '/weight/net', undefined],
  [euros({ prices: [1, 2] }), '/prices/1', '€2.00'],
  [euros({ net: 200, vat: 38, gross: 238 }), '/vat', '€38.00'],
  [euros({ net: 200, vat: 19, gross: 238 }), '/vat', undefined],
  [euros({ net: 200, vat: 0.19, gross: 238 }), '/vat', undefined],
  [euros({ tax: 38, total: 238 }), '/tax', '€38.00'],
  [euros({ total: 1284.5 }), '/total', '€1,284.50'],
  [euros({ total: 0.00125 }), '/total', '€0.00125'],
  [euros({ total: new RawJson('12345678901234567890.129') }), '/total', '€12,345,678,901,234,567,890.129'],
  [euros({ total: 1e30 }), '/total', undefined],
  [euros({ total: '1284.50' }), '/total', '€1,284.50'],
  [euros({ total: '1.284' }), '/total', undefined],
  [euros({ total: '€5' }), '/total', undefined],
  [euros({ total: null }), '/total', undefined],
])('%j at %s is %s', (answer, pointer, expected) => expect(shown(answer, pointer)).toBe(expected));

test.each([
  [{ locale: 'de' }, '1.234.567,50 €'],
  [{ locale: 'en-IN' }, '€12,34,567.50'],
  [{ value: 7 }, '€7.00'],
  [{ value: null }, undefined],
  [{ description: 'In cents' }, undefined],
  [{ description: 'With 19% tax' }, '€1,234,567.50'],
])('with %j a total is %s', (options, expected) =>
  expect(shown(euros({ total: 1234567.5 }), '/total', options)).toBe(expected),
);

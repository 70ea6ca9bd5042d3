import { Described } from '../schema/described.ts';

const number = { type: 'number' };
const object = (properties) => ({ type: 'object', properties });

export const schema = Described.of(
  object({
    supplier: object({ name: { type: 'string' } }),
    issued: { type: 'string', format: 'date' },
    due: { type: ['string', 'null'], format: 'date' },
    lines: {
      type: 'array',
      items: object({ sku: { type: 'string' }, quantity: number, unit_price: number, amount: number }),
    },
    tax: { type: ['number', 'null'] },
    total: number,
  }),
);

export const line = { sku: 'A', quantity: 2, unit_price: 500, amount: 1000 };

export const invoice = (change = {}) =>
  JSON.stringify({
    supplier: { name: 'Baltic Tools' },
    issued: '2026-03-05',
    due: '2026-04-05',
    lines: [line, { sku: 'B', quantity: 1, unit_price: 200, amount: 200 }],
    tax: 48.5,
    total: 1248.5,
    ...change,
  });

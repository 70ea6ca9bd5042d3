import { expect, test } from 'vitest';
import { adaptSchema } from '../adapt/adapter.ts';
import { createValidator } from '../schema/validate/validate.ts';
import { readImport } from './read.ts';

const to = (name) => ({ $ref: `#/components/schemas/${name}` });
const text = { type: 'string' };
const mapping = { card: to('Card').$ref, bank: 'Bank' };

async function imported({ onUnion, onBase, kind = text }) {
  const child = (field) => ({ allOf: [to('Pay'), { type: 'object', properties: { [field]: text } }] });
  const pay = { oneOf: [to('Card'), to('Bank')], discriminator: onUnion };
  const schemas = {
    Invoice: { type: 'object', required: ['pay'], properties: { pay } },
    Pay: { type: 'object', required: ['kind'], properties: { kind }, discriminator: onBase },
    Card: child('last4'),
    Bank: child('iban'),
  };
  return JSON.parse((await readImport(JSON.stringify({ components: { schemas } }))).schema);
}

test.each([
  ['a mapping', { onUnion: { propertyName: 'kind', mapping } }, 'card', 'bank'],
  ['the names of the components', { onUnion: { propertyName: 'kind' } }, 'Card', 'Bank'],
  ['a mapping on the base', { onBase: { propertyName: 'kind', mapping } }, 'card', 'bank'],
  ['the base’s values', { onUnion: { propertyName: 'kind' }, kind: { enum: ['CARD', 'BANK'] } }, 'CARD', 'BANK'],
])('a discriminator picks an inherited branch by %s', async (_, parts, card, bank) => {
  const schema = await imported(parts);
  const adapter = adaptSchema(schema);
  const good = [
    { kind: card, last4: '1234' },
    { kind: bank, iban: 'DE1' },
  ];
  const all = [...good, { kind: 'cash' }, { kind: card, last4: 1234 }, { last4: '1234' }];
  expect(all.filter((pay) => adapter.validate({ pay }).length === 0)).toEqual(good);
  for (const pay of good) expect(createValidator(adapter.schema)(adapter.encode({ pay }))).toEqual([]);
});

test('branches that have their own tags stay as they are', async () => {
  const tagged = (tag) => ({ type: 'object', properties: { kind: { const: tag } } });
  const union = { oneOf: [to('A'), to('B')], discriminator: { propertyName: 'kind' } };
  const schemas = { Union: union, A: tagged('first'), B: tagged('b') };
  const { schema } = await readImport(JSON.stringify({ components: { schemas } }));
  expect(JSON.parse(schema).oneOf).toEqual([{ $ref: '#/$defs/A' }, { $ref: '#/$defs/B' }]);
});

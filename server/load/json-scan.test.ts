import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countJson, scanFields } from './json-scan.ts';

const fieldsOf = (text) => scanFields(Buffer.from(text), ['model', 'stream']);

test.each([
  ['1', 1, 0],
  ['[1,2,3]', 4, 1],
  ['{"a":[1],"b":"[,{\\",订"}', 4, 2],
  ['["\\\\",[1]]', 4, 2],
])('counts %s', (text, values, containers) => {
  expect(countJson(Buffer.from(text))).toEqual({ values, containers });
});

test.each([
  ['{"model":"a","model":"b"}', { model: 'b' }],
  ['{"model":"a","mod\\u0065l" : "\\u0062"}', { model: 'b' }],
  ['{"x":{"model":"a"},"y":"model","z":["stream"]}', {}],
  [`{"stream":${' '.repeat(5000)}true}`, { stream: true }],
  [`{"model":"${'x'.repeat(5000)}"}`, { model: {} }],
  ['["model",1]', {}],
  ['{"model":"a', {}],
])('reads the fields of case %#', (text, fields) => {
  expect(fieldsOf(text)).toEqual(fields);
});

test('the fields are those that JSON.parse finds', () => {
  const objects = fc.dictionary(
    fc.oneof(fc.constantFrom('model', 'stream'), fc.string()),
    fc.jsonValue({ maxDepth: 2 }),
  );
  fc.assert(
    fc.property(objects, fc.nat(2), (object, indent) => {
      const text = JSON.stringify(object, null, indent);
      const { model, stream } = JSON.parse(text);
      fc.pre(text.length < 1000);
      expect(fieldsOf(text)).toEqual({ model, stream });
    }),
    { seed: 1, numRuns: 500 },
  );
});

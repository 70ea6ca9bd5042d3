import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleValue } from '../../../server/upstreams/simulator/values/sample.ts';
import { DEFAULT_MODEL } from '../../api/models.ts';
import { largeReport } from '../../draft/testing.ts';
import { checkSchema } from '../../rules/check-text.ts';
import { object, string } from '../../rules/testing.ts';
import { adaptAll, complexityOf } from '../adapt.ts';
import { adaptSchema } from '../adapter.ts';
import { anySchema, integer, isValidOutside, many, map } from '../testing.ts';

const list = (items) => ({ type: 'array', items });
const named = (prefix, count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${prefix}${n}`, make(n)]));
const metric = { $ref: '#/$defs/Metric' };
const REPORT = {
  ...object({ company: string, ...named('metric', 50, (n) => ({ ...metric, description: `About metric ${n}.` })) }),
  $defs: { Metric: object({ amount: { type: 'number' }, unit: { enum: ['USD', 'EUR'], description: 'A currency.' } }) },
};
/** No two sections have the same form, so none can be folded. */
const RESUME = object({
  name: string,
  ...named('section', 14, (n) =>
    list(
      object(named(`s${n}_`, 3 + n, (m) => ({ type: m % 2 ? 'integer' : 'string', description: `Tell ${n}.${m}.` }))),
    ),
  ),
});
const COUNTRIES = object({ name: string, size: { enum: ['S', 'M'] }, country: { enum: Object.keys(many(250)) } });
const OPTIONALS = object(named('group', 4, (n) => ({ type: 'object', properties: named(`g${n}_`, 10, () => string) })));

const treatments = (schema, more) => {
  const [{ fields }] = adaptAll([{ schema, use: 'output', ...more }], DEFAULT_MODEL, 3, 72);
  return Object.fromEntries(fields.map(({ field, treatment }) => [field, treatment]));
};

test.each([REPORT, RESUME, COUNTRIES, OPTIONALS])('schema %# comes under 72 and keeps every field', (schema) => {
  expect(adaptSchema(schema).score()).toBeGreaterThanOrEqual(72);
  const { schema: sent, encode, restore, score } = adaptSchema(schema, { fit: 72 });
  expect(score()).toBeLessThan(72);
  expect(checkSchema(JSON.stringify(sent)).filter(({ severity }) => severity === 'error')).toEqual([]);
  const value = sampleValue(schema, 1);
  expect(isValidOutside(sent, encode(value))).toBe(true);
  expect(restore(encode(value))).toEqual(value);
  // Names, listed values and descriptions all still reach the model.
  for (const word of JSON.stringify(schema).match(/\b(?:[a-z]+\d+(?:_\d+)?\b|Tell [\d.]+|About [\w ]+)/g))
    expect(JSON.stringify(sent)).toContain(word);
});

test('a schema that is under the limit is sent as it would be without one', () => {
  const schema = object({ a: map(integer) });
  expect(adaptSchema(schema, { fit: 72 }).schema).toEqual(adaptSchema(schema).schema);
});

test('costly encodings of optional fields go first, and nothing else is given up', () => {
  const { changes } = adaptSchema(OPTIONALS, { fit: 72 });
  expect(adaptSchema(OPTIONALS).changes.some(({ enforcedBy }) => enforcedBy === 'check')).toBe(true);
  expect(changes.filter(({ enforcedBy }) => enforcedBy === 'check')).toEqual([]);
});

test('fifty metrics become one list whose key is an enum', () => {
  const { schema, encode } = adaptSchema(REPORT, { fit: 72 });
  expect(Object.keys(schema.properties)).toEqual(['company', 'similar_fields']);
  expect(schema.properties.similar_fields.items.properties.key.enum).toHaveLength(50);
  expect(encode({ company: 'A', metric3: { amount: 1, unit: 'EUR' } })).toEqual({
    company: 'A',
    similar_fields: [{ key: 'metric3', value: { amount: 1, unit: 'EUR' } }],
  });
});

test('a long enum moves into the description, and a short one stays', () => {
  expect(treatments(COUNTRIES)).toEqual({ name: 'enforced', size: 'enforced', country: 'unlisted' });
});

test('a scalar at the top stays enforced while large parts become text', () => {
  expect(treatments(RESUME).name).toBe('enforced');
});

test('a field that must stay enforced does, and so do the parts around it', () => {
  const [lost] = Object.entries(treatments(RESUME)).find(([, treatment]) => treatment === 'text');
  const inner = `${lost}[].s${lost.match(/\d+/)}_1`;
  expect(treatments(RESUME, { enforced: [inner] })).toMatchObject({ [lost]: 'enforced', [inner]: 'enforced' });
  const { schema, score } = adaptSchema(RESUME, { fit: 72, enforced: [lost] });
  expect(schema.properties[lost]).toEqual(RESUME.properties[lost]);
  expect(score()).toBeLessThan(72);
});

test('where the enforced fields rule the limit out, the score and the risk say so', () => {
  const { score, risks } = adaptSchema(COUNTRIES, { fit: 72, enforced: ['country'] });
  expect(score()).toBeGreaterThan(72);
  expect(risks().map(({ rule }) => rule)).toContain('too-complex');
});

test('no change says that the API enforces something inside a text part', () => {
  const open = JSON.parse(JSON.stringify(RESUME).replaceAll(',"additionalProperties":false', ''));
  const texts = Object.entries(treatments(open)).filter(([field, as]) => as === 'text' && !field.includes('.'));
  const { changes } = adaptSchema(open, { fit: 72 });
  expect(texts.length).toBeGreaterThan(0);
  for (const [field] of texts) {
    const within = changes.filter(({ pointer }) => `${pointer}/`.startsWith(`/properties/${field}/`));
    expect(within.map(({ enforcedBy }) => enforcedBy)).toEqual(['check']);
  }
});

test('the output schema and the strict tools share the limit, and a light tool is sent as it was typed', () => {
  const light = object({ id: string });
  const sources = [REPORT, RESUME, light].map((schema, index) => ({ schema, use: index ? 'tool' : 'output' }));
  const adaptations = adaptAll(sources, DEFAULT_MODEL, 3, 72);
  expect(complexityOf(adaptations)).toBeLessThan(72);
  expect(adaptations[2]).toMatchObject({ schema: light, changes: [] });
});

const entry = (key) => ({ key, value: { amount: 1, unit: 'USD' } });
test.each([
  [REPORT, { company: 'A', similar_fields: [entry('metric0'), entry('metric0')] }, 'given twice'],
  [REPORT, { company: 'A', similar_fields: [entry('metric0')] }, 'metric1'],
  [COUNTRIES, { name: 'A', size: 'S', country: 'Narnia' }, 'p0'],
  [RESUME, { more_fields: '[1]' }, 'must hold an object'],
  [RESUME, { more_fields: '{"section0": ' }, 'must hold JSON'],
])('the check catches what the API no longer does: %#', (schema, written, message) => {
  const { restore, validate } = adaptSchema(schema, { fit: schema === RESUME ? 3 : 72 });
  expect(JSON.stringify(validate(restore(written)))).toContain(message);
});

test.each([0, -1, Number.NaN])('a limit of %s is refused', (fit) => {
  expect(() => adaptSchema(REPORT, { fit })).toThrow('above 0');
});

test('under any limit, what Adapt can express still goes there and back', { timeout: 60_000 }, () => {
  const wide = fc.array(anySchema, { minLength: 1, maxLength: 4 }).map((parts) => ({
    type: 'object',
    properties: { ...named('a', parts.length, (n) => parts[n]), ...named('b', 8, (n) => parts[n % 2] ?? string) },
  }));
  const uses = fc.constantFrom('output', 'tool');
  fc.assert(
    fc.property(
      fc.oneof(anySchema, wide),
      uses,
      fc.integer({ min: 3, max: 60 }),
      fc.nat(),
      (schema, use, fit, seed) => {
        const plain = adaptSchema(schema, { use });
        const fitted = adaptSchema(schema, { use, fit });
        expect(fitted.score()).toBeLessThan(fit);
        const findings = checkSchema(JSON.stringify(fitted.schema), { use });
        expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
        const value = plain.restore(sampleValue(plain.schema, seed));
        fc.pre(plain.validate(value).length === 0 && isValidOutside(plain.schema, plain.encode(value)));
        expect(isValidOutside(fitted.schema, fitted.encode(value))).toBe(true);
        expect(fitted.restore(fitted.encode(value))).toEqual(value);
      },
    ),
    { seed: 19, numRuns: 100 },
  );
});

test('a list’s value says nothing that holds for only one of its keys', () => {
  const schema = object(named('p', 30, (n) => object({ a: { type: 'integer', minimum: 10 * n + 5 }, b: string })));
  const { similar_fields: folded } = adaptSchema(schema, { fit: 25 }).schema.properties;
  expect(JSON.stringify(folded.items)).not.toContain('minimum');
  expect(folded.description).toContain('"p29":{"type":"object","properties":{"a":{"type":"integer","minimum":295}');
});

test('a shared definition is described once, and its fields are listed under each key', () => {
  const described = { ...REPORT, $defs: { Metric: { ...REPORT.$defs.Metric, description: 'One figure.' } } };
  expect(JSON.stringify(adaptSchema(described, { fit: 72 }).schema).split('One figure.')).toHaveLength(2);
  expect(treatments(REPORT)).toMatchObject({ metric49: 'folded', 'metric49.amount': 'enforced' });
});

test.each([72, 140, 205, 280])('parts of equal weight give way one by one, so a limit of %i is nearly used', (fit) => {
  const score = adaptSchema(largeReport(30, 12).schema, { fit }).score();
  expect([score > 0.85 * fit, score < fit]).toEqual([true, true]);
});

import { expect, test } from 'vitest';
import { newDraft } from '../draft/draft.ts';
import { prepareRequest } from '../draft/prepare.ts';
import { schemasOfDraft } from '../draft/schemas.ts';
import { pretty } from '../json/stringify.ts';
import { object, string } from '../rules/testing.ts';
import { findCulprit, MAX_PROBES } from './search.ts';

const many = (count, schema, prefix = 'p') =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [prefix + at, schema]));
const tool = (name, schema) => ({ id: name, name, description: '', strict: true, schema: pretty(schema) });
const draftOf = (schema, tools = []) =>
  newDraft({ system: 'Long.', output: { enabled: true, schema: pretty(schema) }, tools });
const strictText = (draft) =>
  schemasOfDraft(draft)
    .filter(({ options }) => options.strict)
    .map(({ text }) => text)
    .join('');
const atMost = (most, pattern) => (draft) => (strictText(draft).match(pattern) ?? []).length <= most;

const nullable = { type: ['string', 'null'] };
const patterned = { ...string, pattern: '^a$' };
const flat = draftOf(object(many(30, string)));
const buried = draftOf(
  object({ ...many(12, string), a: object({ ...many(6, string), b: object({ c: string, d: patterned }) }) }),
);
const referred = draftOf(
  object({ a: string, b: { $ref: '#/$defs/B' } }, { $defs: { B: object({ c: string, d: patterned }) } }),
);
const tooled = draftOf(object({ a: string }), [
  tool('one', object({ a: string })),
  tool('two', object({ a: string, b: patterned })),
]);

test.each([
  ['a count of properties', flat, atMost(29, /"string"/g), 'remove', 1],
  ['a lower count', flat, atMost(20, /"string"/g), 'remove', 10],
  ['a count of unions', draftOf(object(many(14, nullable))), atMost(12, /"null"/g), 'tighten', 2],
  ['one buried pattern', buried, atMost(0, /pattern/g), 'remove', ['a.b.d']],
  ['a pattern behind a reference', referred, atMost(0, /pattern/g), 'remove', ['B.d']],
  ['a pattern in a tool', tooled, atMost(0, /pattern/g), 'remove', ['two: b']],
  ['a count of strict tools', tooled, (draft) => draft.tools.filter(({ strict }) => strict).length < 2, 'remove', 1],
])('finds the smallest change under %s', async (_, draft, fits, action, parts) => {
  const probes = [];
  const result = await findCulprit(draft, async (probe) => probes.push(probe) && fits(probe));
  expect(result).toMatchObject({ outcome: 'found', complete: true, calls: probes.length, change: { action } });
  const labels = result.change.parts.map(({ label }) => label);
  expect(Array.isArray(parts) ? labels : labels.length).toEqual(parts);
  expect(fits(result.draft)).toBe(true);
  expect(result.draft.system).toBe('Long.');
  expect(probes.length).toBeLessThanOrEqual(MAX_PROBES);
  for (const probe of probes) expect(probe).toMatchObject({ system: '', settings: { max_tokens: 1 } });
});

test.each([3, 5, 8])('with %i calls it stops in time, and offers only what was accepted', async (most) => {
  const fits = atMost(0, /pattern/g);
  const result = await findCulprit(buried, async (probe) => fits(probe), most);
  expect(result.calls).toBeLessThanOrEqual(most);
  expect([result.complete, fits(result.draft)]).toEqual([false, true]);
});

test('says when there is nothing to find, and passes other failures on', async () => {
  expect(await findCulprit(flat, async () => true)).toEqual({ outcome: 'accepted', calls: 1 });
  expect(await findCulprit(flat, async () => false)).toEqual({ outcome: 'not-found', calls: 2 });
  await expect(findCulprit(flat, () => Promise.reject(new Error('quota')))).rejects.toThrow('quota');
});

const risky = object({ a: string, b: patterned });
const further = (schema) => [
  { tools: [{ name: 'two', strict: true, input_schema: schema, cache_control: { type: 'ephemeral' } }] },
  { output_config: { format: { type: 'json_schema', schema } } },
];

test.each([0, 1])(
  'a schema in the extra request parameters is searched, and changed where it stands (%i)',
  async (which) => {
    const extra = (schema) => ({ metadata: { user_id: 'u' }, ...further(schema)[which] });
    const draft = newDraft({ output: { enabled: false, schema: '{}' }, extra: pretty(extra(risky)) });
    const sent = [];
    const result = await findCulprit(draft, async (probe) => {
      sent.push(prepareRequest(probe, 'vertex').request);
      return !(sent.at(-1).includes('pattern') && /"strict": true|json_schema/.test(sent.at(-1)));
    });
    expect(JSON.parse(result.draft.extra)).toEqual(extra(object({ a: string })));
    expect({ ...result.draft, extra: '' }).toEqual({ ...draft, extra: '' });
    expect(sent.join()).not.toContain('user_id');
  },
);

test('a call that gives no answer is made again, and counts', async () => {
  const fits = atMost(0, /pattern/g);
  let calls = 0;
  const result = await findCulprit(buried, async (probe) => (++calls % 4 === 2 ? undefined : fits(probe)));
  expect(result).toMatchObject({ calls, change: { parts: [{ label: 'a.b.d' }] } });
  expect((await findCulprit(buried, async () => undefined)).calls).toBeLessThanOrEqual(MAX_PROBES);
});

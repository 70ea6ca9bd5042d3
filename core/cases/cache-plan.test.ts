import { expect, test } from 'vitest';
import { newMessage } from '../draft/draft.ts';
import { cacheBreaker } from './cache-prefix.ts';
import { CacheSavings } from './cache-savings.ts';
import { cachingNotes, planBatch } from './plan.ts';
import { draftWith } from './testing.ts';

/** Guessed at 4,000 tokens. */
const LONG = 'x'.repeat(14_000);
const rows = (count) => Array.from({ length: count }, (_, row) => [String(row), 'text']);
const draftOf = (more, count = 101) =>
  draftWith(['order_id', 'text'], rows(count), { model: 'claude-sonnet-5', cache: true, system: LONG, ...more });
const notesFor = (more, count) => cachingNotes(planBatch(draftOf(more, count), 'vertex')).join(' ');
const pdf = (name, size) => ({ hash: name.repeat(64), name, mediaType: 'application/pdf', size });
const withFiles = { columns: ['file'], rows: [['a'], ['a']], files: [pdf('a', 1)], selected: 0 };

test('the saving is that of the reads, less the premium of one write', () => {
  // 100 × 4,000 × ($2 − $0.20) − 4,000 × $0.50, a million.
  expect(planBatch(draftOf(), 'vertex').caching.saving).toBeCloseTo(0.718, 6);
  expect(planBatch(draftOf(), 'vertex').cost).toBe(planBatch(draftOf({ cache: undefined }), 'vertex').cost);
});

test.each([
  [{}, /^Caching should save about \$0\.72, on the 4,000 tokens/],
  [{ cache: undefined }, /^Caching would save about \$0\.72/],
  [{ cache: undefined, system: 'Read.' }, /^$/],
  [{ system: 'x'.repeat(700) }, /about 200 tokens, under Sonnet 5’s minimum of 1,024, so nothing is cached/],
  [{ model: 'claude-opus-4-6' }, /may save up to.*may fall short of Opus 4\.6’s minimum of 4,096/],
  [{ model: 'claude-sonnet-5-5' }, /may save up to.*Sonnet 5\.5’s minimum for caching is unknown/],
  [{ system: `${LONG} {{text}}` }, /share nothing.*system prompt has a placeholder/],
  [{ system: '', messages: [newMessage('user', `${LONG} {{text}}`)] }, /share nothing.*Move them to the system prompt/],
  [{ system: '', cases: withFiles, messages: [newMessage('user', LONG)] }, /share nothing.*follow a case’s file/],
  [{ system: '', messages: [{ ...newMessage('user', '{{text}}'), files: [pdf('b', 100_000)] }] }, /save about \$0\.72/],
  [{ extra: '{"cache_control":{"type":"ephemeral"}}' }, /every call pays for a write/],
  [{ variants: [{ id: 'b', effort: 'low' }] }, /Variant B changes the effort/],
  [{ variants: [{ id: 'b', system: 'Read.' }] }, /Variant B loses the cache.*under Sonnet 5’s minimum/],
  [{ variants: [{ id: 'b', prompt: 'Now {{text}}' }] }, /cases share\.$/],
])('the notes before a batch, %#', (more, expected) => expect(notesFor(more)).toMatch(expected));

test('one call only pays for the write', () => expect(notesFor({}, 1)).toMatch(/would cost more/));

test.each([
  [{ model: 'claude-opus-5' }, 'the model'],
  [{ system: `${LONG}.` }, 'the system prompt'],
  [{ output: { enabled: true, schema: '{}' } }, 'the output schema'],
  [{ tools: [{ id: 't', name: 'find', description: '', strict: false, schema: '{}' }] }, 'the tools'],
  [{ settings: { ...draftOf().settings, thinking: { type: 'disabled' } } }, 'the thinking settings'],
  [{ settings: { ...draftOf().settings, max_tokens: 5 } }, undefined],
  [{ messages: [newMessage('user', 'Now {{text}}')] }, undefined],
])('edit %# loses the cache by changing', (edit, expected) =>
  expect(cacheBreaker(draftOf(), draftOf(edit))).toBe(expected),
);

test.each([
  // 8,000 × $1.80 − 4,000 × $0.50, a million.
  [
    [
      [0, 4000],
      [4000, 0],
      [4000, 0],
    ],
    {},
    'vertex',
    'Caching saved $0.012: 8,000 tokens read, 4,000 written.',
  ],
  [
    [
      [0, 4000],
      [0, 4000],
    ],
    {},
    'vertex',
    'Caching cost $0.004 extra: 0 tokens read, 8,000 written.',
  ],
  [[[4000, 0]], {}, 'simulator', 'Caching would have saved $0.0072: 4,000 simulated tokens read, 0 written.'],
  [[[4000, 0]], { model: 'claude-next' }, 'vertex', expect.stringContaining('price is unknown')],
  [[[0, 0]], {}, 'vertex', expect.stringContaining('nothing was cached')],
  [[[0, 0]], { cache: undefined }, 'vertex', undefined],
])('after reads and writes of %j', (counts, more, target, expected) => {
  const savings = new CacheSavings(draftOf(more), target);
  for (const [cacheRead, cacheWrite] of counts)
    savings.add({ variant: 0, usage: { input: 5000, output: 500, cacheRead, cacheWrite } });
  expect(savings.sentence()).toEqual(expected);
});

import { expect, test } from 'vitest';
import { analyse } from '../../draft/analyse.ts';
import { newDraft, newMessage } from '../../draft/draft.ts';
import { fixInDraft } from '../../draft/fix.ts';
import { testRule } from '../testing.ts';
import { beta } from './beta.ts';

const BUDGETS = 'task-budgets-2026-03-13';
const OLD = 'structured-outputs-2025-11-13';
const budget = { output_config: { task_budget: { type: 'tokens', total: 50_000 } } };

testRule(beta, {
  valid: [
    { body: { anthropic_beta: ['unheard-of-2027-01-01'] } },
    { body: { thinking: { type: 'adaptive', display: 'summarized' }, context_management: { edits: [] } } },
  ],
  invalid: [
    { body: budget, severity: 'hint', pointer: '/output_config/task_budget', fixed: null },
    { body: { thinking: { type: 'adaptive', display: 'titles' } }, severity: 'hint' },
    { body: { context_management: { edits: [{ type: 'compact_20260112' }] } }, severity: 'hint' },
    { body: { ...budget, betas: [BUDGETS] }, pointer: '/betas', fixed: null },
    { body: { model: 'claude-opus-5', anthropic_beta: [BUDGETS] }, pointer: '/anthropic_beta' },
  ],
});

const draftWith = (betas, extra) =>
  newDraft({ messages: [newMessage('user', 'Hi')], betas, extra: extra ? JSON.stringify(extra) : '' });

test.each([
  ['vertex', undefined, budget, [BUDGETS]],
  ['vertex', [OLD, BUDGETS], undefined, [BUDGETS]],
  ['vertex', [OLD], undefined, undefined],
  ['vertex', ['a'], { betas: ['a', BUDGETS] }, ['a', BUDGETS]],
  ['claude', undefined, { anthropic_beta: [BUDGETS] }, [BUDGETS]],
])('for %s, a draft with the betas %j and %j is fixed to %j', (target, betas, extra, expected) => {
  const draft = draftWith(betas, extra);
  const { findings } = analyse(draft, target);
  expect(findings).toMatchObject([{ rule: 'beta', severity: 'warning' }]);
  const fixed = fixInDraft(draft, findings[0]);
  expect(fixed.betas).toEqual(expected);
  expect(analyse(fixed, target).findings).toEqual([]);
});

test.each([
  ['claude', [OLD], undefined],
  ['vertex', ['task-budgets-2027-01-01'], budget],
])('for %s, the betas %j with %j are fine', (target, betas, extra) => {
  expect(analyse(draftWith(betas, extra), target).findings).toEqual([]);
});

test('a beta that is no header value blocks the request', () => {
  const { blocked } = analyse(draftWith(['a\r\nx-other: 1']), 'vertex').prepared;
  expect(blocked.pointer).toBe('/anthropic-beta');
});

import { expect, test } from 'vitest';
import { newDraft } from '../draft/draft.ts';
import { withTools } from './merge-tools.ts';

const tool = (id, name, more = {}) => ({ id, name, description: '', strict: true, schema: '{}', ...more });

test('a tool that is imported again keeps its place and its canned result', () => {
  const draft = newDraft({ tools: [tool('1', 'find', { result: 'Found' })] });
  expect(withTools(draft, [tool('2', 'cancel'), tool('3', 'find', { description: 'New' })]).tools).toEqual([
    tool('1', 'find', { description: 'New', result: 'Found' }),
    tool('2', 'cancel'),
  ]);
});

test('the placeholder output schema is turned off, and the user’s own is not', () => {
  const own = { enabled: true, schema: '{"type": "object"}' };
  expect(withTools(newDraft(), [tool('1', 'find')]).output.enabled).toBe(false);
  expect(withTools(newDraft({ output: own }), [tool('1', 'find')]).output).toEqual(own);
});

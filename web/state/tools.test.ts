import { expect, test } from 'vitest';
import { newDraft } from '../../core/draft/draft.ts';
import { currentDraft, useDraft } from './draft.ts';
import { editTool } from './tools.ts';

test('a variant’s description follows its tool through a new name that passes another tool’s', () => {
  const tools = ['find', 'fin'].map((name) => ({ id: name, name, description: '', strict: true, schema: '{}' }));
  const variants = [{ id: 'b', toolDescriptions: { find: 'First', fin: 'Second' } }];
  useDraft.setState({ draft: newDraft({ tools, variants }) });
  for (const name of ['find', 'find_', 'find_all']) editTool(currentDraft().tools[1], { name });
  expect(currentDraft().variants[0].toolDescriptions).toEqual({ find: 'First', find_all: 'Second' });
});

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

test('expected values and rules follow a tool through names that are empty, taken or reserved', () => {
  const schema = '{"type": "object", "properties": {"id": {"type": "string"}}}';
  const named = (name) => ({
    cases: {
      columns: ['ask', 'expected.tool', `expected.${name}.id`, 'expected.find.id'],
      rows: [
        ['find_order', `find->${name} > find`, 'find_order', ''],
        ['Thanks', 'none', '', ''],
      ],
      files: [],
      selected: 0,
    },
    match: { [`${name}.id`]: 'loose', 'find.id': 'ignore' },
    enforced: [`${name}.id`, 'find.id'],
    sourcesOff: [`${name}.id`],
  });
  const tools = ['find_order', 'find'].map((name) => ({ id: name, name, description: '', strict: true, schema }));
  useDraft.setState({ draft: newDraft({ tools, ...named('find_order') }) });
  for (const name of ['find_', 'find', '', 'none', 'look.', 'look_up']) editTool(currentDraft().tools[0], { name });
  expect(currentDraft()).toMatchObject(named('look_up'));
  editTool(currentDraft().tools[0], { name: 'find_order' });
  expect(currentDraft()).toMatchObject(named('find_order'));
});

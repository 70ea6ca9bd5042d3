import { expect, test } from 'vitest';
import { draftFromBody } from '../import/request.ts';
import { user } from '../rules/testing.ts';

test('an imported image gets the type of its bytes', async () => {
  const source = { type: 'base64', media_type: 'image/png', data: btoa('\xff\xd8\xff'.padEnd(30, '.')) };
  const { draft, notes } = await draftFromBody({ messages: [user([{ type: 'image', source }])] });
  expect(draft.messages[0].files).toMatchObject([{ mediaType: 'image/jpeg', name: 'attachment-1.jpeg' }]);
  expect(notes.join()).toContain('`image/jpeg`');
});

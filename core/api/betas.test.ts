import { expect, test } from 'vitest';
import { readCurl } from '../import/curl.ts';
import { draftFromBody } from '../import/request.ts';
import { exampleBody } from '../rules/example.ts';

const OLD = 'structured-outputs-2025-11-13';

test.each([
  [`-H 'anthropic-beta: a-1,b-2'`, {}, ['a-1', 'b-2']],
  [`-H 'Anthropic-Beta: a-1, b-2' --header "anthropic-beta:c-3"`, {}, ['a-1', 'b-2', 'c-3']],
  [`-H 'anthropic-beta: a-1'`, { anthropic_beta: ['a-1', 'b-2'] }, ['a-1', 'b-2'], 'anthropic_beta'],
  ['', { betas: ['a-1'] }, ['a-1'], 'betas'],
  ['', { anthropic_beta: 'a-1' }, ['a-1']],
  [`-H 'anthropic-beta: ${OLD}'`, {}, undefined, OLD],
  ['-H "anthropic-beta: $BETA,a-1"', {}, ['a-1'], '$BETA'],
])('curl %s with %j imports the betas %j', async (options, fields, betas, noted = '') => {
  const { body, where } = readCurl(`curl URL ${options} -d '${JSON.stringify(exampleBody({ body: fields }))}'`);
  const { draft, notes } = await draftFromBody(body, where);
  expect([draft.betas, draft.extra]).toEqual([betas, '']);
  expect(notes.join()).toContain(noted);
});

import { expect, test } from 'vitest';
import { wrongVerdict } from '../../e2e/conformance/requests.ts';
import { fixtureRows } from '../../e2e/fixtures/rows.ts';
import { checkRequest } from './check-request.ts';
import { exampleBody } from './example.ts';

test.each(fixtureRows('requests'))('$id gets the verdict $expect', (row) => {
  expect(wrongVerdict(checkRequest(row.request), row.expect)).toBe(false);
});

test('a member that is undefined counts as absent', () => {
  expect(checkRequest(exampleBody({ schema: { type: 'integer', minimum: undefined } }))).toEqual([]);
});

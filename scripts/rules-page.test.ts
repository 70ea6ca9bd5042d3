import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULES_PAGE, rulesPage } from './rules-page.ts';

test('docs/rules.md is current; `npm run docs:rules` renews it', () => {
  expect(readFileSync(RULES_PAGE, 'utf8').replaceAll('\r\n', '\n')).toBe(rulesPage());
});

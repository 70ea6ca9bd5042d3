import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { policyFile } from './policy.ts';

const value = 'publishers/anthropic/models/m:predict';
const policy = { constraint: 'vertexai.allowedModels', value, project: 'mine' };
const allow = (...allowedValues) => ({ values: { allowedValues } });
const described = (rules) =>
  JSON.stringify({ name: 'projects/1/policies/vertexai.allowedModels', spec: { etag: 'x', rules } });
const conditional = { ...allow('a'), condition: { expression: 'true' } };

test.each([
  ['nothing', '', [allow(value)]],
  [
    'YAML after its command',
    '$ gcloud org-policies describe x\r\nspec:\r\n  rules:\r\n  - values:\r\n      allowedValues: [a]\r\n',
    [allow('a', value)],
  ],
  ['rules as a mapping', described(allow('a')), [allow('a', value)]],
  ['the value already', described([allow(value)]), [allow(value)]],
  ['a condition', described([conditional]), [conditional, allow(value)]],
  ['a denial of all', described([{ denyAll: true }]), [allow(value)], 'denied everything'],
  [
    'denials alone',
    described([{ values: { deniedValues: ['a', value] } }]),
    [{ values: { deniedValues: ['a'] } }],
    'taken off',
  ],
  [
    'a wider denial',
    described([{ values: { deniedValues: ['publishers/anthropic'] } }]),
    [{ values: { deniedValues: ['publishers/anthropic'] } }],
    'a denial wins',
  ],
])('merges with %s', (_, text, rules, warning) => {
  const file = policyFile(policy, text);
  expect(parse(file.yaml)).toEqual({ name: 'projects/mine/policies/vertexai.allowedModels', spec: { rules } });
  expect(file.warning).toEqual(warning && expect.stringContaining(warning));
});

test.each([
  ['a: [', 'neither YAML nor JSON'],
  ['some words', 'does not look like a policy'],
  ['ERROR: (gcloud.org-policies.describe) PERMISSION_DENIED', 'does not look like a policy'],
  ['gcloud org-policies describe x', 'does not look like a policy'],
  ['name: projects/1/policies/other', 'not `vertexai.allowedModels`'],
])('refuses %j rather than lose the current values', (text, error) =>
  expect(policyFile(policy, text).error).toContain(error),
);

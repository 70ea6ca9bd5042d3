import { parse, stringify } from 'yaml';
import { asArray, asObject, isObject, type JsonObject } from '../json/value.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';

export type Policy = NonNullable<Diagnosis['policy']>;
export type PolicyFile = { yaml: string; warning?: string } | { error: string };

export const describeCommand = ({ constraint, project }: Policy): string =>
  `gcloud org-policies describe constraints/${constraint} --project=${project} --effective`;
export const SET_COMMAND = 'gcloud org-policies set-policy policy.yaml';

function readDescribed(described: string, constraint: string): JsonObject | string {
  let policy: unknown;
  try {
    // What was pasted often starts with the command itself.
    policy = parse(described.replace(/^.*gcloud .*$/gm, ''));
  } catch {
    return 'This is neither YAML nor JSON. Paste the whole output of `describe`.';
  }
  if (described.trim() === '') return {};
  if (!isObject(policy) || (policy.name === undefined && policy.spec === undefined))
    return 'This does not look like a policy. Paste the whole output of `describe`.';
  if (policy.name !== undefined && !String(policy.name).endsWith(constraint))
    return `This is the policy \`${policy.name}\`, not \`${constraint}\`.`;
  return asObject(policy.spec);
}

/** Setting a policy replaces it, so the file holds all that `describe` printed, plus the one value. */
export function policyFile({ constraint, value, project }: Policy, described = ''): PolicyFile {
  const spec = readDescribed(described, constraint);
  if (typeof spec === 'string') return { error: spec };
  const all = (isObject(spec.rules) ? [spec.rules] : asArray(spec.rules)).map(asObject);
  const rules = all.filter((rule) => !rule.denyAll || rule.condition);
  const warnings = rules.length < all.length ? ['The rule that denied everything is replaced by this list.'] : [];
  const covers = (denied: unknown): boolean =>
    denied === value || value.startsWith(`${denied}/`) || value.startsWith(`${denied}:`);
  for (const { values } of rules) {
    if (!isObject(values) || !Array.isArray(values.deniedValues)) continue;
    if (values.deniedValues.includes(value))
      warnings.push('The value was denied explicitly, and is taken off that list.');
    values.deniedValues = values.deniedValues.filter((denied) => denied !== value);
    const wider = values.deniedValues.find(covers);
    if (wider) warnings.push(`\`${wider}\` is denied, and a denial wins. It must be narrowed too.`);
  }
  const list = rules.find((rule) => !rule.condition && isObject(rule.values));
  const allowed = asArray(asObject(list?.values).allowedValues);
  // A list of denials alone allows all other models, and a first allowed value would shut those out.
  const allowsTheRest = constraint.endsWith('allowedModels') && list && allowed.length === 0;
  if (!list) rules.push({ values: { allowedValues: [value] } });
  else if (!allowsTheRest) asObject(list.values).allowedValues = [...new Set([...allowed, value])];
  const file = {
    name: `projects/${project}/policies/${constraint}`,
    spec: { inheritFromParent: spec.inheritFromParent, rules },
  };
  return { yaml: stringify(file, { lineWidth: 0 }), warning: warnings.join(' ') || undefined };
}

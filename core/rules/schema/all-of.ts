import { asArray, asObject, asString, entriesOf, type Json } from '../../json/value.ts';
import { isDescriptive } from '../../schema/subset.ts';
import type { Site } from '../../schema/walk.ts';
import { DOCUMENTED, INFERRED, observed } from '../evidence.ts';
import type { FindingDetails, Fix, SchemaRule } from '../rule.ts';
import { isObjectSite, isShaping, mergeFix, reshape, withField } from './common.ts';

function describesTwice(members: Site[]): boolean {
  const seen = new Map<string | undefined, Json | undefined>();
  const described = members.flatMap(({ schema }) => [
    [undefined, schema] as const,
    ...entriesOf(asObject(schema.properties)),
  ]);
  return described.some(([name, schema]) => {
    const { description } = asObject(schema);
    if (description !== undefined && !seen.has(name)) seen.set(name, description);
    return description !== undefined && seen.get(name) !== description;
  });
}

function faultOf(
  site: Site,
  members: Site[],
): Pick<FindingDetails, 'message' | 'api' | 'evidence' | 'severity'> | undefined {
  const nested = members
    .flatMap(({ keys }) => keys)
    .find((key) => key === '$ref' || key === 'anyOf' || key === 'allOf');
  const siblings = site.keys.filter((key) => key !== 'allOf' && isShaping(key)).sort();
  if (nested && members.length > 1)
    return {
      message: `An \`allOf\` of several members cannot hold \`${nested}\` directly. Merge the members into one schema.`,
    };
  if (nested && nested !== 'allOf' && siblings.length > 0) {
    const api = `For 'anyOf', '${siblings.join(', ')}' is not supported`;
    const message = `An \`allOf\` that holds \`${nested}\` cannot stand beside \`${siblings[0]}\`. Merge it into its parent.`;
    return siblings.join() === 'type' && !isObjectSite(site)
      ? { message, severity: 'warning', evidence: INFERRED }
      : { message, api, evidence: observed('2026-09-27') };
  }
  if (members.length === 1 && siblings.length === 0) return undefined;
  const open = "For 'object' type, 'additionalProperties' must be explicitly set to false";
  // `open-object` leaves an object with `allOf` and no properties of its own to this rule.
  if (isObjectSite(site) && siblings.join() === 'type' && members.every(({ keys }) => keys.every(isDescriptive)))
    return { message: 'These members add nothing, so the object is open. Merge them into it.', api: open };
  if (describesTwice(members))
    return {
      message:
        'These members give one key different descriptions, which the API cannot merge. Merge them into one schema.',
    };
  if (members.some((member) => isObjectSite(member) && member.schema.additionalProperties !== false)) {
    return {
      message:
        'A member is an open object, and closing it would forbid the other members’ properties. Merge them into one schema.',
      api: open,
    };
  }
  if (members.some(({ schema }) => schema.properties ?? schema.required)) {
    return {
      message: 'How the API merges objects is not documented. Merge the members into one schema.',
      severity: 'warning',
      evidence: INFERRED,
    };
  }
  return undefined;
}

/** How OpenAPI describes a reference. The API takes the two side by side, which keeps the definition shared. */
function describedReference(site: Site, members: Site[]): Fix | undefined {
  const saysOnly = (keyword: string): Site[] => members.filter(({ keys }) => keys.join() === keyword);
  const [referring, another] = saysOnly('$ref');
  const describing = saysOnly('description');
  if (!referring || another || describing.length !== members.length - 1) return undefined;
  if (!site.keys.every((key) => key === 'allOf' || key === 'description')) return undefined;
  return reshape(site, 'Put the description beside `$ref`', true, () => ({
    $ref: referring.schema.$ref,
    description: [site, ...describing].flatMap(({ schema }) => asString(schema.description) ?? []).join('\n'),
  }));
}

export const allOf: SchemaRule = {
  name: 'all-of',
  severity: 'error',
  summary:
    '`allOf` is accepted for plain members that agree. It is rejected when members conflict, when one of several holds `$ref`, `anyOf` or `allOf`, when such a member stands beside object keywords, and when a member is an open object.',
  evidence: DOCUMENTED.rules,
  example: {
    schema: {
      ...asObject(withField({ allOf: [{ $ref: '#/$defs/Code' }, { enum: ['a', 'b'] }] }).schema),
      $defs: { Code: { type: 'string' } },
    },
  },
  keywords: ['allOf'],
  keyword(site, keyword, report, document) {
    if (asArray(site.schema.allOf).length === 0 || (!site.parent && document.usage.use === 'tool')) return;
    const place = { site, at: [keyword], mark: 'key' } as const;
    const merged = document.previewMerge([site.schema], site);
    if (merged === 'conflict') {
      report({
        ...place,
        message:
          'No value can fit all these members, because their types or values conflict. Make them agree, or use `anyOf`.',
      });
      return;
    }
    const members = site.under(keyword);
    const fault = faultOf(site, members);
    if (fault)
      report({
        ...place,
        ...fault,
        fix: describedReference(site, members) ?? mergeFix(site, document, 'Merge the members', merged),
      });
  },
};

import { identityOf } from '../../../json/identity.ts';
import { isScalar, type Json, type JsonObject } from '../../../json/value.ts';
import { allowedTypes, hasType } from '../../types.ts';
import type { Evaluator } from '../evaluator.ts';
import { mismatched } from '../failure.ts';
import type { Check, Keywords } from '../keyword.ts';
import { TYPE_NAMES } from '../wording.ts';

function compileType(_: Json, schema: JsonObject): Check<unknown> | undefined {
  const types = allowedTypes([{ schema }]);
  if (!types) return undefined;
  const names = types.map((type) => TYPE_NAMES.get(type) ?? type);
  return (value) => (hasType(value, types) ? undefined : mismatched('type', value, names));
}

/** Members by their lower case; undefined where several share it. */
function byLowerCase(strings: Set<string>): Map<string, string | undefined> {
  const members = new Map<string, string | undefined>();
  for (const member of strings) {
    const lower = member.toLowerCase();
    members.set(lower, members.has(lower) ? undefined : member);
  }
  return members;
}

function compileMembers(keyword: string, members: Json[], evaluator: Evaluator): Check<unknown> {
  const strings = new Set<string>();
  const others = new Set<string>();
  for (const member of members) {
    if (typeof member === 'string') strings.add(member);
    else others.add(identityOf(member));
  }
  const onlyScalars = members.every(isScalar);
  const options = [members];
  let spellings: Map<string, string | undefined> | undefined;
  return (value) => {
    const isString = typeof value === 'string';
    if (isString ? strings.has(value) : (isScalar(value) || !onlyScalars) && others.has(identityOf(value))) return;
    const failure = mismatched(keyword, value, options);
    if (!isString || !evaluator.thorough) return failure;
    spellings ??= byLowerCase(strings);
    const respelling = spellings.get(value.toLowerCase());
    return respelling === undefined ? failure : { reason: failure.reason, distance: 0, respelling };
  };
}

export const KIND_KEYWORDS: Keywords = {
  type: { compile: compileType },
  const: { compile: (member, _, evaluator) => compileMembers('const', [member], evaluator) },
  enum: {
    compile: (members, _, evaluator) =>
      Array.isArray(members) ? compileMembers('enum', members, evaluator) : undefined,
  },
};

import { identityOf } from '../../../json/identity.ts';
import { isInteger, isNumber } from '../../../json/numbers.ts';
import { isObject, isScalar, type Json } from '../../../json/value.ts';
import type { Evaluator } from '../evaluator.ts';
import { mismatched } from '../failure.ts';
import type { Check, Keywords } from '../keyword.ts';
import { TYPE_NAMES } from '../wording.ts';

function hasType(value: unknown, type: unknown): boolean {
  switch (type) {
    case 'object':
      return isObject(value);
    case 'array':
      return Array.isArray(value);
    case 'integer':
      return isInteger(value);
    case 'number':
      return isNumber(value);
    case 'null':
      return value === null;
    default:
      return typeof value === type;
  }
}

function compileType(argument: Json): Check<unknown> | undefined {
  const types = (Array.isArray(argument) ? argument : [argument]) as string[];
  const names = types.map((type) => TYPE_NAMES.get(type));
  // A name such as draft 03's "any" rules nothing out.
  if (names.length === 0 || !names.every((name) => name !== undefined)) return undefined;
  return (value) => {
    for (const type of types) if (hasType(value, type)) return undefined;
    return mismatched('type', value, names);
  };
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
  const: { since: 6, compile: (member, _, evaluator) => compileMembers('const', [member], evaluator) },
  enum: {
    compile: (members, _, evaluator) =>
      Array.isArray(members) ? compileMembers('enum', members, evaluator) : undefined,
  },
};

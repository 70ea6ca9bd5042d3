import { asArray, type Json } from '../../../json/value.ts';
import { closestFailure } from '../closest.ts';
import type { Evaluator } from '../evaluator.ts';
import { type Evaluation, type Failure, fail } from '../failure.ts';
import type { Keyword, Keywords } from '../keyword.ts';
import { show } from '../wording.ts';

function checkUnion(keyword: 'anyOf' | 'oneOf', branches: Json[], value: unknown, evaluator: Evaluator): Evaluation {
  const failures: Failure[] = [];
  const passing: number[] = [];
  const enough = keyword === 'anyOf' ? 1 : 2;
  evaluator.unionDepth++;
  for (let index = 0; index < branches.length && passing.length < enough; index++) {
    const failure = evaluator.apply(branches[index], value);
    if (failure) failures.push(failure);
    else passing.push(index + 1);
  }
  evaluator.unionDepth--;
  if (passing.length > 1) {
    return fail(
      keyword,
      () => `Must match exactly one alternative, but matches alternatives ${passing.join(' and ')}.`,
    );
  }
  if (passing.length === 0 && evaluator.thorough) return closestFailure(keyword, failures);
  if (passing.length === enough) return undefined;
  return failures.find((failure) => failure.unchecked) ?? (passing.length === 0 ? failures[0] : undefined);
}

function union(keyword: 'anyOf' | 'oneOf'): Keyword {
  return {
    compile(branches, _, evaluator) {
      if (!Array.isArray(branches)) return undefined;
      if (branches.length === 0)
        return () => fail(keyword, () => 'Must match an alternative, but the schema has none.');
      return (value: unknown) => checkUnion(keyword, branches, value, evaluator);
    },
  };
}

export const COMBINING_KEYWORDS: Keywords = {
  anyOf: union('anyOf'),
  oneOf: union('oneOf'),
  allOf: {
    compile: (members, _, evaluator) => (value: unknown) =>
      evaluator.every(asArray(members), (member) => evaluator.applyInherited(member, value)),
  },
  not: {
    compile: (forbidden, _, evaluator) => (value: unknown) => {
      const failure = evaluator.apply(forbidden, value);
      if (failure) return failure.unchecked ? failure : undefined;
      return fail('not', () => `Must not match the schema under \`not\`, but ${show(value)} does.`);
    },
  },
  if: {
    compile: (condition, schema, evaluator) => (value: unknown) => {
      const failure = evaluator.apply(condition, value);
      return failure?.unchecked ? failure : evaluator.apply(failure ? schema.else : schema.then, value);
    },
  },
};

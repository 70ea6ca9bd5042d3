import type { Json, JsonObject } from '../../../json/value.ts';
import { ambiguousReference } from '../../resolve.ts';
import type { Evaluator } from '../evaluator.ts';
import { unchecked } from '../failure.ts';
import type { Keyword, Keywords } from '../keyword.ts';

export function targetOf(keyword: string, schema: JsonObject, { resolve }: Evaluator): Json | undefined {
  const ref = schema[keyword];
  return typeof ref === 'string' ? resolve(ref, schema, keyword)?.schema : undefined;
}

function reference(keyword: string): Keyword {
  return {
    compile(ref, schema, evaluator) {
      if (typeof ref !== 'string') return undefined;
      const target = targetOf(keyword, schema, evaluator);
      if (target !== undefined) return (value: unknown) => evaluator.applyOnce(target, value);
      const cause = evaluator.resolve(ref, schema)
        ? ambiguousReference(ref)
        : `\`${ref}\` names nothing in this schema.`;
      const failure = unchecked(keyword, `Could not be checked, because ${cause}`);
      return () => failure;
    },
  };
}

export const REFERENCE_KEYWORDS: Keywords = {
  $ref: reference('$ref'),
  $recursiveRef: reference('$recursiveRef'),
  $dynamicRef: reference('$dynamicRef'),
};

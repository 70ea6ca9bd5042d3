import { asObject, type Json, type JsonObject } from '../../json/value.ts';
import type { Draft } from '../../schema/resolve.ts';
import type { Evaluator } from '../evaluator.ts';
import { unchecked } from '../failure.ts';
import type { Keyword, Keywords } from '../keyword.ts';

/** A dynamic reference goes to the outermost resource with its anchor. Of the outer ones, only the root is tried. */
export function targetOf(keyword: string, schema: JsonObject, { resolve, root }: Evaluator): Json | undefined {
  const ref = schema[keyword];
  if (typeof ref !== 'string') return undefined;
  const target = resolve(ref, schema)?.schema;
  if (keyword === '$ref') return target;
  const anchorKeyword = keyword === '$recursiveRef' ? '$recursiveAnchor' : '$dynamicAnchor';
  const name = ref.slice(ref.indexOf('#') + 1);
  const isAnchor = (found: Json | undefined): boolean => asObject(found)[anchorKeyword] === (name || true);
  const outermost = isAnchor(target) ? resolve(`#${name}`, asObject(root))?.schema : undefined;
  return isAnchor(outermost) ? outermost : target;
}

function reference(keyword: string, since: Draft): Keyword {
  return {
    since,
    compile(ref, schema, evaluator) {
      if (typeof ref !== 'string') return undefined;
      const target = targetOf(keyword, schema, evaluator);
      if (target !== undefined) return (value: unknown) => evaluator.applyOnce(target, value);
      const failure = unchecked(keyword, `Could not be checked, because \`${ref}\` names nothing in this schema.`);
      return () => failure;
    },
  };
}

export const REFERENCE_KEYWORDS: Keywords = {
  $ref: reference('$ref', 4),
  $recursiveRef: reference('$recursiveRef', 2019),
  $dynamicRef: reference('$dynamicRef', 2020),
};

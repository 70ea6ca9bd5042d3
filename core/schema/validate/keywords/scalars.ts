import { compareNumbers, isMultipleOf, isNumber, type JsonNumber } from '../../../json/numbers.ts';
import { matcherFor } from '../../../pattern/match.ts';
import { type Failure, fail, unchecked } from '../failure.ts';
import { FORMAT_CHECKS } from '../formats.ts';
import type { Keyword, Keywords } from '../keyword.ts';
import { show } from '../wording.ts';
import { sizeKeywords } from './sizes.ts';

const SURROGATE = /[\ud800-\udbff]/;

function codePointCount(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (let at = 0; at < text.length; count++) at += (text.codePointAt(at) as number) > 0xffff ? 2 : 1;
  return count;
}

function bound(keyword: string, exclusiveKeyword: string, sign: 1 | -1): Keyword {
  return {
    type: 'number',
    compile(limit, schema) {
      if (!isNumber(limit)) return undefined;
      // In draft 04 the exclusive keyword is a switch on the plain one.
      const exclusive = keyword === exclusiveKeyword || schema[exclusiveKeyword] === true;
      const words = sign > 0 ? (exclusive ? 'more than' : 'at least') : exclusive ? 'less than' : 'at most';
      return (value: JsonNumber) => {
        const margin = sign * compareNumbers(value, limit);
        if (margin > 0 || (margin === 0 && !exclusive)) return undefined;
        return fail(keyword, () => `Must be ${words} ${show(limit)}, but is ${show(value)}.`);
      };
    },
  };
}

export function patternUnchecked(keyword: string, pattern: string): Failure {
  return unchecked(keyword, `Could not be checked against the pattern ${show(pattern)}, which takes too many steps.`);
}

/** Past this length, a pattern's description tells the reader more than the pattern does. */
const MAX_READABLE_PATTERN_LENGTH = 60;

export const SCALAR_KEYWORDS: Keywords = {
  minimum: bound('minimum', 'exclusiveMinimum', 1),
  maximum: bound('maximum', 'exclusiveMaximum', -1),
  exclusiveMinimum: bound('exclusiveMinimum', 'exclusiveMinimum', 1),
  exclusiveMaximum: bound('exclusiveMaximum', 'exclusiveMaximum', -1),
  multipleOf: {
    type: 'number',
    compile(divisor) {
      if (!isNumber(divisor) || compareNumbers(divisor, 0) <= 0) return undefined;
      return (value: JsonNumber) => {
        if (isNumber(value) && isMultipleOf(value, divisor)) return undefined;
        return fail('multipleOf', () => `Must be a multiple of ${show(divisor)}, but is ${show(value)}.`);
      };
    },
  },
  ...sizeKeywords('Length', { type: 'string', one: 'character', many: 'characters', sizeOf: codePointCount }),
  pattern: {
    type: 'string',
    compile(pattern, { description }, evaluator) {
      const matcher = typeof pattern === 'string' && matcherFor(pattern);
      if (!matcher) return undefined;
      return (text: string) => {
        const found = evaluator.match(matcher, text);
        if (found === undefined) return patternUnchecked('pattern', pattern);
        if (found) return undefined;
        return fail('pattern', () =>
          pattern.length > MAX_READABLE_PATTERN_LENGTH && typeof description === 'string'
            ? `Must match the pattern for ${JSON.stringify(description)}, but is ${show(text)}.`
            : `Must match the pattern \`${pattern}\`, but is ${show(text)}.`,
        );
      };
    },
  },
  format: {
    type: 'string',
    compile(name) {
      const format = FORMAT_CHECKS.get(name as string);
      if (!format) return undefined;
      return (text: string) =>
        format.test(text) ? undefined : fail('format', () => `Must be ${format.words}, but is ${show(text)}.`);
    },
  },
};

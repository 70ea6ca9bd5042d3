import { type JsonType, numberOf } from '../../../json/value.ts';
import { formatNumber, pluralize } from '../../../wording.ts';
import { fail } from '../failure.ts';
import type { Keywords } from '../keyword.ts';

type Measure<Value> = { type: JsonType; one: string; many: string; sizeOf(value: Value): number };

/** The pair of keywords `minSUFFIX` and `maxSUFFIX`. */
export function sizeKeywords<Value>(suffix: string, { type, one, many, sizeOf }: Measure<Value>): Keywords {
  const bound = (keyword: string, words: string, sign: number): Keywords => ({
    [keyword]: {
      type,
      compile(argument) {
        const limit = numberOf(argument);
        if (limit === undefined) return undefined;
        return (value: Value) => {
          const size = sizeOf(value);
          if (sign * (size - limit) >= 0) return undefined;
          return fail(
            keyword,
            () => `Must have ${words} ${pluralize(limit, one, many)}, but has ${formatNumber(size)}.`,
          );
        };
      },
    },
  });
  return { ...bound(`min${suffix}`, 'at least', 1), ...bound(`max${suffix}`, 'at most', -1) };
}

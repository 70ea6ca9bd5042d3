import { isLaterModel } from '../../api/models.ts';
import type { Json } from '../../json/value.ts';
import { closedObject } from '../../schema/rewrites.ts';
import type { Tally } from '../budgets.ts';
import { INFERRED } from '../evidence.ts';
import type { BudgetRule, FindingDetails } from '../rule.ts';

export const numbered = (count: number, schema: Json): [string, Json][] =>
  Array.from({ length: count }, (_, index) => [`field_${index + 1}`, schema]);

/** An example that spreads its fields over objects, so that none of them is crowded. */
export function spread(objects: number, each: number, schema: Json, required?: string[]): Json {
  return closedObject(numbered(objects, closedObject(numbered(each, schema), required)));
}

/** The limits are documented for models up to 5.5 only. */
export function severityFor(model: string): Pick<FindingDetails, 'severity' | 'evidence'> & { note: string } {
  return isLaterModel(model)
    ? { severity: 'warning', evidence: INFERRED, note: ' Whether models after 5.5 keep this limit is unknown.' }
    : { note: '' };
}

type Limit = { limit: number; what: string; advice: string; api: (count: number) => string };

/** Reports at the first item that goes over. */
export function checkTally(
  tally: Tally,
  { limit, what, advice, api }: Limit,
  model: string,
  report: Parameters<BudgetRule['check']>[1],
): void {
  if (tally.total <= limit) return;
  let sum = 0;
  const over = tally.items.find(({ times }) => {
    sum += times;
    return sum > limit;
  });
  const place = { site: over?.site, mark: 'key' } as const;
  if (tally.certain > limit) {
    const { note, ...severity } = severityFor(model);
    report(
      {
        ...place,
        ...severity,
        message: `The request has ${tally.total} ${what}, and the limit is ${limit}. ${advice}${note}`,
        api: api(tally.certain),
      },
      over?.document,
    );
  } else {
    const message = `With references and list items counted, the request has ${tally.total} ${what}. The limit is ${limit}, and the API may count them. ${advice}`;
    report({ ...place, severity: 'warning', evidence: INFERRED, message }, over?.document);
  }
}

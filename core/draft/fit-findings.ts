import { complexityOf } from '../adapt/adapt.ts';
import { scoreOf } from '../adapt/fit/fit.ts';
import { asObject } from '../json/value.ts';
import { WEIGHTS } from '../rules/budgets.ts';
import { INFERRED } from '../rules/evidence.ts';
import type { RawFinding, RuleInfo } from '../rules/rule.ts';
import { formatNumber } from '../wording.ts';
import type { ReadSchema } from './adapted.ts';
import type { Draft } from './draft.ts';
import { enforcedIn, fieldPrefix } from './fit.ts';
import { hasField } from './fit-fields.ts';

/** `score` is that of the schemas that Fit works on. `shortfall` says why it is not under `limit`. */
export type FitState = { limit?: number; score: number; shortfall?: string; unknown: string[] };

const fitRule: RuleInfo = { name: 'fit', severity: 'warning', summary: '', evidence: INFERRED };

/** The score of the draft's own strict schemas as they are sent. Those in the extra request parameters are never adapted. */
export const ownScore = (schemas: ReadSchema[]): number =>
  scoreOf(
    schemas.flatMap(({ root, options, adaptation, refusal }) =>
      root && options.strict && !refusal ? [adaptation?.schema ?? asObject(root.value)] : [],
    ),
  );

function unknownFields(draft: Draft, schemas: ReadSchema[]): string[] {
  const isIn = (field: string, { id, root }: ReadSchema): boolean => {
    const prefix = fieldPrefix(draft, id);
    // A schema that is being typed may well have it.
    return field.startsWith(prefix) && (!root || hasField(root.value, field.slice(prefix.length)));
  };
  return (draft.enforced ?? []).filter((field) => !schemas.some((schema) => isIn(field, schema)));
}

export function fitState(draft: Draft, schemas: ReadSchema[]): FitState {
  const limit = draft.adapt ? draft.fit : undefined;
  const score = complexityOf(schemas.flatMap(({ adaptation }) => adaptation ?? []));
  const unknown = unknownFields(draft, schemas);
  if (limit === undefined || score < limit) return { limit, score, unknown };
  const isHeldUp = schemas.some(
    (schema) =>
      schema.adaptation && enforcedIn(draft, schema.id).some((field) => hasField(schema.root?.value ?? {}, field)),
  );
  const reason = isHeldUp
    ? 'The fields that must stay enforced keep it there. Unmark some, or raise the limit.'
    : 'That is the lowest that these schemas can reach. Raise the limit, or use fewer strict tools.';
  return {
    limit,
    score,
    unknown,
    shortfall: `Fit leaves a score of ${formatNumber(score)}, which is not under ${formatNumber(limit)}. ${reason}`,
  };
}

export function fitFindings({ adapt, fit }: Draft, { shortfall, unknown }: FitState): RawFinding[] {
  const about = (key: 'fit' | 'enforced', message: string): RawFinding => ({
    rule: fitRule,
    details: { at: [key], message },
  });
  return [
    ...(fit !== undefined && !adapt ? [about('fit', '`fit` has no effect while Adapt is off.')] : []),
    ...(shortfall ? [about('fit', shortfall)] : []),
    ...unknown.map((field) =>
      about('enforced', `\`${field}\` is marked to stay enforced, but no schema has such a field.`),
    ),
  ];
}

/** The limit that would bring the whole request's score under the estimate, if Fit can help and is not that tight yet. */
export function offeredFit(schemas: ReadSchema[], { limit }: FitState, requestScore: number): number | undefined {
  if (requestScore < WEIGHTS.lowestRefused) return undefined;
  const offer = Math.floor(WEIGHTS.lowestRefused - Math.round((requestScore - ownScore(schemas)) * 10) / 10);
  return offer > 1 && (limit === undefined || offer < limit) ? offer : undefined;
}

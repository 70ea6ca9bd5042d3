import type { Change } from '../adapt/changes.ts';
import { malformedAmong } from '../adapt/malformed.ts';
import { toPath } from '../json/pointer.ts';
import { nameRange, nearestNode, type Range } from '../json/tree.ts';
import { asObject } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import { INFERRED } from '../rules/evidence.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { FindingDetails, RawFinding, RuleInfo } from '../rules/rule.ts';
import { isChanged, type ReadSchema, sentText } from './adapted.ts';
import { type FitFields, fitFields } from './fit-fields.ts';

/** What the page shows of an adapted schema. Past `MAX_CHANGES` they are only counted. */
export type AdaptedView = {
  sent: string;
  count: number;
  changes: (Change & { range?: Range })[] /** Set with Fit on. */;
  fields?: FitFields;
};

const MAX_CHANGES = 400;
const COST_ORDER = ['unenforced', 'reshaped', 'narrowed', 'none'];

const adapt: RuleInfo = { name: 'adapt', severity: 'error', summary: '', evidence: INFERRED };

export function adaptedView(schema: ReadSchema, isFitOn: boolean): AdaptedView {
  const { root, adaptation } = schema;
  const all = adaptation?.changes ?? [];
  const changes = all
    .toSorted((a, b) => COST_ORDER.indexOf(a.cost) - COST_ORDER.indexOf(b.cost))
    .slice(0, MAX_CHANGES)
    .map((change) => ({ ...change, range: root && nameRange(nearestNode(root, toPath(change.pointer))) }));
  return {
    sent: sentText(schema),
    count: all.length,
    changes,
    fields: isFitOn && adaptation ? fitFields(adaptation) : undefined,
  };
}

/** The API never sees the original schema, so its predicted error is dropped. */
const withoutApiError = ({ rule, details }: RawFinding, change: Partial<FindingDetails> = {}): RawFinding => ({
  rule,
  details: { ...details, api: undefined, ...change },
});

/** Adapt reads a likely typo literally, as JSON Schema does, so it only gets a warning. */
function typoWarning(raw: RawFinding): RawFinding {
  const { likelyMistake, fix, at } = raw.details;
  if (likelyMistake === 'misspelt')
    return withoutApiError(raw, {
      severity: 'warning',
      message: `This looks like a typo, and Adapt takes it as written. ${fix?.title}.`,
    });
  const message = `\`${at?.[0]}\` looks out of place, or at odds with \`type\`. Adapt takes it as written.`;
  return withoutApiError(raw, { severity: 'warning', message, fix: undefined });
}

/** What is wrong with the original itself. A malformed keyword is shown as the checker's finding, which has a fix. */
export function findingsOfOriginal(schema: ReadSchema): RawFinding[] {
  const { refusal, root, options } = schema;
  if (!root || !(refusal || isChanged(schema))) return [];
  const { rawFindings } = inspectSchemas([new SchemaDocument(root.value, { ...options, path: [] })], options.model);
  const { binding, harmless } = malformedAmong(rawFindings);
  if (refusal && binding.length === 0)
    return [{ rule: adapt, details: { at: toPath(refusal.pointer), message: refusal.message } }];
  return [
    ...binding.map((raw) => withoutApiError(raw)),
    ...harmless.map((raw) =>
      withoutApiError(raw, { severity: 'warning', message: `${raw.details.message} Adapt ignores it.` }),
    ),
    ...rawFindings.filter(({ details }) => details.likelyMistake).map(typoWarning),
  ];
}

/** Moves a finding in the adapted schema to the nearest place in the original, where its fix would not apply. */
export function inOriginal({ rule, details }: RawFinding, { root }: ReadSchema): RawFinding {
  const at = [...toPath(details.site?.pointer ?? ''), ...(details.at ?? [])];
  if (at[0] === '$defs' && !asObject(root?.value).$defs) at[0] = 'definitions';
  return { rule, details: { ...details, site: undefined, at, mark: 'key', fix: undefined } };
}

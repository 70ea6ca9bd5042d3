import type { Change } from '../adapt/changes.ts';
import { malformedIn } from '../adapt/malformed.ts';
import { toPath } from '../json/pointer.ts';
import { nameRange, nearestNode, type Range } from '../json/tree.ts';
import { asObject, type Json } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import { INFERRED } from '../rules/evidence.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { Problem, RuleInfo } from '../rules/rule.ts';
import { isChanged, type ReadSchema, sentText } from './adapted.ts';

/** What the page shows of an adapted schema. Past `MOST_CHANGES` they are only counted. */
export type AdaptedView = { sent: string; count: number; changes: (Change & { range?: Range })[] };

const MOST_CHANGES = 400;
const COST_ORDER = ['unenforced', 'reshaped', 'narrowed', 'none'];

const adapt: RuleInfo = { name: 'adapt', severity: 'error', summary: '', evidence: INFERRED };

export function adaptedView(schema: ReadSchema): AdaptedView {
  const { root, adaptation } = schema;
  const all = adaptation?.changes ?? [];
  const changes = all
    .toSorted((a, b) => COST_ORDER.indexOf(a.cost) - COST_ORDER.indexOf(b.cost))
    .slice(0, MOST_CHANGES)
    .map((change) => ({ ...change, range: root && nameRange(nearestNode(root, toPath(change.pointer))) }));
  return { sent: sentText(schema), count: all.length, changes };
}

/** Adapt takes a likely mistake at its word, as JSON Schema does. */
function slipsIn(root: Json, options: ReadSchema['options']): Problem[] {
  return inspectSchemas([new SchemaDocument(root, { ...options, path: [] })], options.model)
    .problems.filter(({ report }) => report.slip)
    .map(({ rule, report }) => ({
      rule,
      report: {
        ...report,
        severity: 'warning',
        api: undefined,
        ...(report.slip === 'misspelt'
          ? { message: `This looks like a slip, and Adapt takes it as written. ${report.fix?.title}.` }
          : {
              message: `\`${report.at?.[0]}\` looks out of place, or at odds with \`type\`. Adapt takes it as written.`,
              fix: undefined,
            }),
      },
    }));
}

/** What is wrong with the original itself. A malformed keyword is shown as the checker's finding, which has a fix. */
export function problemsOfOriginal(schema: ReadSchema): Problem[] {
  const { refusal, root, options } = schema;
  if (!root || !(refusal || isChanged(schema))) return [];
  const { binding, harmless } = malformedIn(root.value, options.model);
  const passedOver = harmless.map(
    ({ rule, report }): Problem => ({
      rule,
      report: { ...report, severity: 'warning', api: undefined, message: `${report.message} Adapt passes over it.` },
    }),
  );
  const refused = binding.map(({ rule, report }) => ({ rule, report: { ...report, api: undefined } }));
  if (refusal && refused.length === 0)
    return [{ rule: adapt, report: { at: toPath(refusal.pointer), message: refusal.message } }];
  return [...refused, ...passedOver, ...slipsIn(root.value, options)];
}

/** A problem with the schema that is sent, at the nearest place in the original. Its fix would not fit there. */
export function inOriginal({ rule, report }: Problem, { root }: ReadSchema): Problem {
  const at = [...toPath(report.site?.pointer ?? ''), ...(report.at ?? [])];
  if (at[0] === '$defs' && !asObject(root?.value).$defs) at[0] = 'definitions';
  return { rule, report: { ...report, site: undefined, at, mark: 'key', fix: undefined } };
}

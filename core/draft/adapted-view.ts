import type { Change } from '../adapt/changes.ts';
import { toPath } from '../json/pointer.ts';
import { nameRange, nearestNode, type Range } from '../json/tree.ts';
import { asObject } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import { INFERRED } from '../rules/evidence.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { Problem, RuleInfo } from '../rules/rule.ts';
import { invalidSchema } from '../rules/schema/invalid-schema.ts';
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

/** What is wrong with the original itself. Adapt passes over a malformed keyword, which the user must hear of. */
export function problemsOfOriginal(schema: ReadSchema): Problem[] {
  const { refusal, root, options } = schema;
  if (refusal) return [{ rule: adapt, report: { at: toPath(refusal.pointer), message: refusal.message } }];
  if (!root || !isChanged(schema)) return [];
  const { problems } = inspectSchemas(
    [new SchemaDocument(root.value, { ...options, use: 'output', strict: false, path: [] })],
    options.model,
  );
  const isDraft4Bound = ({ report: { site, at = [] } }: Problem): boolean =>
    String(at[0]).startsWith('exclusiveM') && typeof site?.schema[String(at[0])] === 'boolean';
  return problems
    .filter((problem) => problem.rule === invalidSchema && !isDraft4Bound(problem))
    .map(({ rule, report }) => ({
      rule,
      report: { ...report, severity: 'warning', api: undefined, message: `${report.message} Adapt passes over it.` },
    }));
}

/** A problem with the schema that is sent, at the nearest place in the original. Its fix would not fit there. */
export function inOriginal({ rule, report }: Problem, { root }: ReadSchema): Problem {
  const at = [...toPath(report.site?.pointer ?? ''), ...(report.at ?? [])];
  if (at[0] === '$defs' && !asObject(root?.value).$defs) at[0] = 'definitions';
  return { rule, report: { ...report, site: undefined, at, mark: 'key', fix: undefined } };
}

import type { Change } from '../adapt/changes.ts';
import { malformedAmong } from '../adapt/malformed.ts';
import { toPath } from '../json/pointer.ts';
import { nameRange, nearestNode, type Range } from '../json/tree.ts';
import { asObject } from '../json/value.ts';
import { SchemaDocument } from '../rules/document.ts';
import { INFERRED } from '../rules/evidence.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { Problem, Report, RuleInfo } from '../rules/rule.ts';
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

/** The API never sees the original, so its words do not apply. */
const retold = ({ rule, report }: Problem, change: Partial<Report> = {}): Problem => ({
  rule,
  report: { ...report, api: undefined, ...change },
});

/** Adapt takes a likely mistake at its word, as JSON Schema does. */
function slipWarning(problem: Problem): Problem {
  const { slip, fix, at } = problem.report;
  if (slip === 'misspelt')
    return retold(problem, {
      severity: 'warning',
      message: `This looks like a slip, and Adapt takes it as written. ${fix?.title}.`,
    });
  const message = `\`${at?.[0]}\` looks out of place, or at odds with \`type\`. Adapt takes it as written.`;
  return retold(problem, { severity: 'warning', message, fix: undefined });
}

/** What is wrong with the original itself. A malformed keyword is shown as the checker's finding, which has a fix. */
export function problemsOfOriginal(schema: ReadSchema): Problem[] {
  const { refusal, root, options } = schema;
  if (!root || !(refusal || isChanged(schema))) return [];
  const { problems } = inspectSchemas([new SchemaDocument(root.value, { ...options, path: [] })], options.model);
  const { binding, harmless } = malformedAmong(problems);
  if (refusal && binding.length === 0)
    return [{ rule: adapt, report: { at: toPath(refusal.pointer), message: refusal.message } }];
  return [
    ...binding.map((problem) => retold(problem)),
    ...harmless.map((problem) =>
      retold(problem, { severity: 'warning', message: `${problem.report.message} Adapt passes over it.` }),
    ),
    ...problems.filter(({ report }) => report.slip).map(slipWarning),
  ];
}

/** A problem with the schema that is sent, at the nearest place in the original. Its fix would not fit there. */
export function inOriginal({ rule, report }: Problem, { root }: ReadSchema): Problem {
  const at = [...toPath(report.site?.pointer ?? ''), ...(report.at ?? [])];
  if (at[0] === '$defs' && !asObject(root?.value).$defs) at[0] = 'definitions';
  return { rule, report: { ...report, site: undefined, at, mark: 'key', fix: undefined } };
}

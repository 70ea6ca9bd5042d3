import { asObject, equal, isDeeperThan, isObject, type Json, type JsonObject } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import type { Budgets } from '../rules/budgets.ts';
import { SchemaDocument } from '../rules/document.ts';
import { toFinding } from '../rules/finding.ts';
import { inspectSchemas } from '../rules/inspect.ts';
import type { RawFinding } from '../rules/rule.ts';
import { isWrapper } from '../rules/schema/openai-wrapper.ts';
import { BUDGETS, isDescriptive } from '../schema/subset.ts';
import { fitBudgets } from './budget.ts';
import { AdaptError, type Change, ChangeLog, DEFAULT_DEPTH, MAX_UNROLLING_DEPTH } from './changes.ts';
import { compile } from './compile.ts';
import { fit, type Root, scoreOf } from './fit/fit.ts';
import type { FittedField } from './fit/report.ts';
import { malformedIn } from './malformed.ts';
import { Normaliser } from './normalise.ts';
import type { Plan } from './plan.ts';
import type { Compiled } from './unions.ts';

export type Source = {
  schema: Json;
  use: 'output' | 'tool' /** Fields that Fit must leave alone, as `lines[].amount`. */;
  enforced?: readonly string[];
};
export type Adaptation = {
  original: Json;
  schema: JsonObject;
  plan?: Plan;
  changes: Change[] /** Set where Fit was needed. */;
  fields?: FittedField[];
};

/** Warnings about what the author chose, which no rewrite should decide for them. */
const MATTERS_OF_CHOICE = new Set([
  'empty-object',
  'enum-case',
  'optional-order',
  'reasoning-field',
  'too-complex',
  'strict-tool-limit',
]);

const needsAdapting = ({ rule, details }: RawFinding): boolean =>
  (details.severity ?? rule.severity) !== 'hint' && !MATTERS_OF_CHOICE.has(rule.name);

/** A schema's budgets if it can be sent as it is. */
function budgetsIfItFits({ schema, use }: Source, model: string): Budgets | undefined {
  // Most schemas that do not fit show it at the root, which spares the full check.
  if (!isObject(schema) || (schema.type === 'object' && schema.additionalProperties !== false)) return undefined;
  const { rawFindings, budgets } = inspectSchemas(
    [new SchemaDocument(schema, { use, strict: true, model, path: [] })],
    model,
  );
  return rawFindings.some(needsAdapting) || budgets.risk.crowded.length > 0 ? undefined : budgets;
}

/** A tool that lists no properties means to take no parameters, not any that the model likes. */
function withoutFreeRoot({ schema, use }: Source, log: ChangeLog): Json {
  const { properties, ...rest } = asObject(schema);
  const saysNoMore = Object.entries(rest).every(
    ([keyword, value]) => keyword === 'type' || isDescriptive(keyword) || equal(value, []),
  );
  if (use !== 'tool' || !equal(properties, {}) || !saysNoMore) return schema;
  log.add('', 'narrowed', 'The tool lists no properties, so it is closed and takes no parameters.');
  return { ...asObject(schema), additionalProperties: false };
}

function adaptOne<T>(index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof AdaptError ? Object.assign(error, { index }) : error;
  }
}

function rootOf(source: Source, depth: number): Root {
  const log = new ChangeLog();
  const levels = Math.min(Math.max(depth, 1), MAX_UNROLLING_DEPTH);
  return { ...source, log, shape: new Normaliser(withoutFreeRoot(source, log), levels, log).run() };
}

function adaptationOf({ schema: original }: Source, { schema, plan }: Compiled, log: ChangeLog): Adaptation {
  if (log.changes.length === 0)
    log.add('', 'none', 'References, definitions and keywords are written in the form that the API takes.');
  return { original, schema, plan, changes: log.changes };
}

function adaptToBudgets(sources: Source[], model: string, depth: number): Adaptation[] {
  const used = { optional: 0, unions: 0 };
  const pending = sources.map((source, index) =>
    adaptOne(index, () => {
      if (!isObject(source.schema) && typeof source.schema !== 'boolean')
        throw new AdaptError('A schema must be a JSON object.');
      if (isDeeperThan(source.schema, LIMITS.schemaDepth))
        throw new AdaptError(`The schema is nested more than ${LIMITS.schemaDepth} levels deep, which is the limit.`);
      if (isWrapper(asObject(source.schema)))
        throw new AdaptError('This is a wrapper around a schema. Use only what is under `schema`.');
      const budgets = budgetsIfItFits(source, model);
      const optional = used.optional + (budgets?.optional.total ?? 0);
      const unions = used.unions + (budgets?.unions.total ?? 0);
      if (budgets && optional <= BUDGETS.optional && unions <= BUDGETS.unions)
        return void Object.assign(used, { optional, unions });
      const [malformed] = malformedIn(source.schema, model).binding;
      if (malformed) throw new AdaptError(malformed.details.message, toFinding(malformed).pointer);
      return rootOf(source, depth);
    }),
  );
  fitBudgets(
    pending.flatMap((each) => each?.shape ?? []),
    used,
  );
  return sources.map((source, index) => {
    const root = pending[index];
    if (!root) return { original: source.schema, schema: source.schema as JsonObject, changes: [] };
    return adaptationOf(
      source,
      adaptOne(index, () => compile(root.shape, root.use, root.log)),
      root.log,
    );
  });
}

export const complexityOf = (adaptations: Adaptation[]): number => scoreOf(adaptations.map(({ schema }) => schema));

/**
 * Adapts the schemas of one request, which share its budgets and the complexity score that `limit` keeps them under.
 * Throws an `AdaptError` that says which one failed.
 */
export function adaptAll(sources: Source[], model: string, depth = DEFAULT_DEPTH, limit?: number): Adaptation[] {
  if (limit !== undefined && !(limit > 0)) throw new AdaptError('The score to fit under must be a number above 0.');
  const adapted = adaptToBudgets(sources, model, depth);
  if (limit === undefined || complexityOf(adapted) < limit) return adapted;
  const roots = sources.map((source, index) => adaptOne(index, () => rootOf(source, depth)));
  return fit(roots, limit).map((fitted, index) => {
    const [before, { log }] = [adapted[index] as Adaptation, roots[index] as Root];
    const isUntouched = before.changes.length === 0 && log.changes.every(({ cost }) => cost === 'none');
    const staysAsTyped = isUntouched && complexityOf([before]) <= scoreOf([fitted.schema]);
    return { ...(staysAsTyped ? before : adaptationOf(sources[index] as Source, fitted, log)), fields: fitted.fields };
  });
}

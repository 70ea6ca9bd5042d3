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
import { malformedIn } from './malformed.ts';
import { Normaliser } from './normalise.ts';
import type { Plan } from './plan.ts';

export type Source = { schema: Json; use: 'output' | 'tool' };
export type Adaptation = { original: Json; schema: JsonObject; plan?: Plan; changes: Change[] };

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

/** Adapts the schemas of one request, which share its budgets. Throws an `AdaptError` that says which one failed. */
export function adaptAll(sources: Source[], model: string, depth: number = DEFAULT_DEPTH): Adaptation[] {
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
      const log = new ChangeLog();
      return {
        log,
        shape: new Normaliser(
          withoutFreeRoot(source, log),
          Math.min(Math.max(depth, 1), MAX_UNROLLING_DEPTH),
          log,
        ).run(),
      };
    }),
  );
  fitBudgets(
    pending.flatMap((each) => each?.shape ?? []),
    used,
  );
  return sources.map(({ schema: original, use }, index) => {
    const work = pending[index];
    if (!work) return { original, schema: original as JsonObject, changes: [] };
    const { schema, plan } = adaptOne(index, () => compile(work.shape, use, work.log));
    if (work.log.changes.length === 0)
      work.log.add('', 'none', 'References, definitions and keywords are written in the form that the API takes.');
    return { original, schema, plan, changes: work.log.changes };
  });
}

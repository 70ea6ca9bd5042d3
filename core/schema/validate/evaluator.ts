import { isObject, type Json, type JsonObject, type JsonType, typeOf } from '../../json/value.ts';
import type { Matcher } from '../../pattern/match.ts';
import { SchemaReader } from '../reader.ts';
import { allOf, type Evaluation, type Failure, fail, unchecked } from './failure.ts';
import type { Check, Keyword } from './keyword.ts';
import { ARRAY_KEYWORDS } from './keywords/arrays.ts';
import { COMBINING_KEYWORDS } from './keywords/combining.ts';
import { KIND_KEYWORDS } from './keywords/kinds.ts';
import { OBJECT_KEYWORDS } from './keywords/objects.ts';
import { REFERENCE_KEYWORDS } from './keywords/references.ts';
import { SCALAR_KEYWORDS } from './keywords/scalars.ts';
import { UNEVALUATED_KEYWORDS } from './keywords/unevaluated.ts';

type Rule = { type: JsonType | undefined; decisive: boolean; check: Check };

const KEYWORDS = new Map<string, Keyword>(
  Object.entries({
    ...KIND_KEYWORDS,
    ...SCALAR_KEYWORDS,
    ...ARRAY_KEYWORDS,
    ...OBJECT_KEYWORDS,
    ...COMBINING_KEYWORDS,
    ...REFERENCE_KEYWORDS,
    ...UNEVALUATED_KEYWORDS,
  }),
);
const FORBIDDEN = fail('false', () => 'No value is allowed here.');
const LOOP = fail('$ref', () => 'The schema only refers back to itself here.');
const TOO_DEEP = unchecked('depth', 'Could not be checked, because it is nested too deeply.');
/** A pattern that ran out of steps this often is not tried on the rest of the value. */
const PATTERN_STRIKES = 20;

/** Applies the schemas of one document to values, compiling each schema when it is first needed. */
export class Evaluator extends SchemaReader {
  /** Whether every failure is wanted, or only a yes or no. */
  thorough = false;
  /** How many unions enclose the schema being applied. */
  unionDepth = 0;
  private readonly rules = new WeakMap<JsonObject, Rule[]>();
  /** A number marks work in progress, and is the union depth at which it began. */
  private readonly evaluations = new Map<Json, Map<unknown, Failure | null | number>>();
  private readonly strikes = new Map<Matcher, number>();

  /** Once patterns have run out of steps `patience` times in all, none is tried again. */
  constructor(
    root: Json,
    private patience = Number.POSITIVE_INFINITY,
  ) {
    super(root);
  }

  run(schema: Json, value: unknown, thorough: boolean): Evaluation {
    this.thorough = thorough;
    this.unionDepth = 0;
    try {
      return this.apply(schema, value);
    } catch (thrown) {
      // Firefox has its own name for a full call stack.
      if (thrown instanceof RangeError || (thrown as Error).name === 'InternalError') return TOO_DEEP;
      throw thrown;
    } finally {
      if (this.evaluations.size > 0) this.evaluations.clear();
      if (this.strikes.size > 0) this.strikes.clear();
    }
  }

  apply(schema: Json | undefined, value: unknown): Evaluation {
    if (!isObject(schema)) return schema === false ? FORBIDDEN : undefined;
    if (value === null && schema.nullable === true) return undefined;
    const type = typeOf(value);
    let failures: Failure[] | undefined;
    for (const rule of this.rules.get(schema) ?? this.compile(schema)) {
      if (rule.type !== undefined && rule.type !== type) continue;
      const failure = rule.check(value as never);
      if (!failure) continue;
      if (rule.decisive || !this.thorough) return failure;
      failures ??= [];
      failures.push(failure);
    }
    return allOf(failures);
  }

  /** Remembers the evaluation, so that references which fan out cost no more than their number, and cycles end. */
  applyOnce(schema: Json, value: unknown): Evaluation {
    let known = this.evaluations.get(schema);
    if (!known) {
      known = new Map();
      this.evaluations.set(schema, known);
    }
    const earlier = known.get(value);
    // A cycle adds nothing: it neither satisfies a union nor breaks a conjunction.
    if (typeof earlier === 'number') return this.unionDepth > earlier ? LOOP : undefined;
    if (earlier !== undefined) return earlier ?? undefined;
    known.set(value, this.unionDepth);
    const evaluation = this.apply(schema, value);
    known.set(value, evaluation ?? null);
    return evaluation;
  }

  /** In OpenAPI a parent lists its children in a union and each child names the parent in `allOf`, which is under way. */
  applyInherited(member: Json, value: unknown): Evaluation {
    const evaluation = this.apply(member, value);
    return evaluation === LOOP ? undefined : evaluation;
  }

  /** Joins the failures of several items, stopping at the first unless all are wanted. */
  every<Item>(items: readonly Item[], check: (item: Item, index: number) => Evaluation): Evaluation {
    let failures: Failure[] | undefined;
    for (let index = 0; index < items.length; index++) {
      const failure = check(items[index] as Item, index);
      if (!failure) continue;
      if (!this.thorough) return failure;
      failures ??= [];
      failures.push(failure);
    }
    return allOf(failures);
  }

  match(matcher: Matcher, text: string): boolean | undefined {
    const strikes = this.strikes.get(matcher) ?? 0;
    const found = strikes < PATTERN_STRIKES && this.patience > 0 ? matcher(text) : undefined;
    if (found !== undefined) return found;
    this.strikes.set(matcher, strikes + 1);
    this.patience--;
    return undefined;
  }

  private compile(schema: JsonObject): Rule[] {
    const rules: Rule[] = [];
    for (const name of this.ignoresSiblings(schema) ? ['$ref'] : Object.keys(schema)) {
      const keyword = KEYWORDS.get(name);
      const argument = schema[name];
      if (!keyword || argument === undefined || !this.knows(name)) continue;
      const check = keyword.compile(argument, schema, this);
      if (!check) continue;
      // What else is wrong with a value of the wrong kind is noise.
      const rule = { type: keyword.type, decisive: name in KIND_KEYWORDS, check };
      if (name === 'type') rules.unshift(rule);
      else if (rule.decisive) rules.splice(rules[0]?.decisive ? 1 : 0, 0, rule);
      else rules.push(rule);
    }
    this.rules.set(schema, rules);
    return rules;
  }
}

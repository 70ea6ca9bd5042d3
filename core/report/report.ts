import * as z from 'zod/mini';
import { CaseResult } from '../cases/batch.ts';
import { Draft } from '../draft/draft.ts';

const count = z.number().check(z.gte(0));
const Share = z.object({ count, of: count });

/** How the cases fared under one variant. A case with repeats counts once, and is wrong if any of them is. */
const Tally = z.object({
  name: z.string(),
  /** `labels` where any case has expected values, and only those cases are then counted. */
  basis: z.enum(['labels', 'checks', 'form']),
  passed: Share,
  /** The cases that `passed` leaves out, by reason. */
  unlabelled: count,
  unscored: count,
  unanswered: count,
  unrun: count,
  /** Of the unlabelled cases, those that failed a check or had no usable answer. */
  unlabelledFailures: count,
  /** Cases that lack the answer to some of their repeats. */
  shortOfRepeats: count,
  /** Cases with an answer that was cut short, declined or not in the agreed form. */
  unusable: count,
  damaged: count,
  /** Against the headline's variant, over the labelled cases that both answered. */
  versus: z.optional(z.object({ better: count, worse: count, isWithinChance: z.boolean() })),
});
export type Tally = z.infer<typeof Tally>;

/** In US dollars. `isCached`: the figure for a month counts on the caching that the batch measured. */
const Price = z.object({ perCase: count, monthly: z.optional(count), isCached: z.optional(z.boolean()) });
export type Price = z.infer<typeof Price>;

const WeakField = z.object({ label: z.string(), isCheck: z.boolean(), right: Share });
export type WeakField = z.infer<typeof WeakField>;

/** `pointer` and `tool` place it in the answer. The values are in plain words. */
const Mistake = z.object({
  kind: z.enum(['wrong', 'missing', 'extra', 'check']),
  label: z.string(),
  pointer: z.optional(z.string()),
  tool: z.optional(z.string()),
  actual: z.optional(z.string()),
  expected: z.optional(z.string()),
});
export type Mistake = z.infer<typeof Mistake>;

const Example = z.object({
  row: count,
  verdict: z.enum(['correct', 'wrong', 'unlabelled']),
  /** What the model read, with the case filled in. */
  draft: Draft,
  result: z.pick(CaseResult, {
    kind: true,
    cause: true,
    json: true,
    tool: true,
    toolCalls: true,
    text: true,
    suspects: true,
  }),
  mistakes: z.array(Mistake),
  moreMistakes: count,
});
export type Example = z.infer<typeof Example>;

/** All that the report shows, so that it can be shared without the batch. */
export const Report = z.object({
  title: z.string(),
  noun: z.string(),
  note: z.optional(z.string()),
  volume: z.optional(count),
  at: z.number().check(z.gte(0), z.lte(8.64e15)),
  origin: z.enum(['model', 'simulated', 'sample']),
  cases: count,
  repeats: count,
  /** The variant that the headline, the fields and the examples are about. */
  variant: count,
  /** By variant. A price that is unknown is null. */
  tallies: z.array(Tally),
  prices: z.array(z.nullable(Price)),
  /** How many checks an answer had to pass, and the labels of the fields that few or no cases have an expected value for. */
  checks: count,
  uncompared: z.array(z.string()),
  /** The fields and checks with a miss, weakest first. `weakCount` includes those that are not listed. */
  weakest: z.array(WeakField),
  weakCount: count,
  examples: z.array(Example),
});
export type Report = z.infer<typeof Report>;

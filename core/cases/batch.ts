import * as z from 'zod/mini';
import { TARGETS } from '../api/endpoint.ts';
import { findModel } from '../api/models.ts';
import { Draft, type Variant } from '../draft/draft.ts';
import { withRow } from '../draft/placeholders.ts';
import { OUTPUT_ID, withSchema } from '../draft/schemas.ts';
import { estimateCost } from '../reply/cost.ts';
import { COMPLETE_KINDS, Diagnosis, INCOMPLETE_KINDS, isKindOf, type Usage } from '../reply/diagnosis.ts';
import type { Run } from '../run/run.ts';

const index = z.number().check(z.gte(0));
const suspects = z.optional(z.array(z.object({ pointer: z.string(), message: z.string() })));

/** What the grid needs of one case, with `usage` and `ms` summed over its turns. Its last run is stored separately. */
export const CaseResult = z.extend(
  z.pick(Diagnosis, { kind: true, cause: true, title: true, stopReason: true, usage: true }),
  {
    row: index,
    variant: index,
    repeat: index,
    /** The JSON output of a turn that ended normally, or else the input of its first tool call. */
    json: z.optional(z.string()),
    /** The tool whose input `json` is. */
    tool: z.optional(z.string()),
    /** Every tool call of the case, in order, over all its turns. */
    toolCalls: z.optional(z.array(z.object({ name: z.string(), json: z.string(), suspects }))),
    /** The turn that it ended in, or stopped ahead of, if that is not the first. */
    turns: z.optional(index),
    /** The answer to a request that asked for no JSON. */
    text: z.optional(z.string()),
    /** Where a snapshot leaves the answer out: the pointers at which it was not as expected. */
    missed: z.optional(z.array(z.string())),
    /** In a snapshot: the checks that were not true when it was shared. */
    failedChecks: z.optional(z.array(z.object({ name: z.string(), error: z.optional(z.string()) }))),
    /** Where a snapshot leaves the answer out: how it scored. */
    score: z.optional(
      z.object({
        checked: z.array(z.string()),
        misses: z.array(
          z.object({
            kind: z.enum(['wrong', 'missing', 'extra', 'tool']),
            column: z.string(),
            pointer: z.string(),
            tool: z.optional(z.string()),
            field: z.string(),
            cell: z.string(),
          }),
        ),
      }),
    ),
    /** Strings in `json` that are valid but look corrupted. */
    suspects,
    ms: z.number(),
    /** Of all its attempts, in US dollars. */
    cost: z.number(),
    simulated: z.boolean(),
    /** Written for an example, and not from a call. It is also `simulated`. */
    sample: z.optional(z.boolean()),
  },
);
export type CaseResult = z.infer<typeof CaseResult>;
export type Job = Pick<CaseResult, 'row' | 'variant' | 'repeat'>;

/** A draft's cases, run under its variants. The draft is frozen at the start, so that resuming finishes the same work. */
export const Batch = z.object({
  id: z.string(),
  at: z.number().check(z.gte(0), z.lte(8.64e15)),
  name: z.optional(z.string()),
  draft: Draft,
  target: z.enum(TARGETS),
  /** Its answers were written for an example. Its target is the simulator, which is all that an older release reads. */
  sample: z.optional(z.boolean()),
  results: z.array(CaseResult),
});
export type Batch = z.infer<typeof Batch>;

export const jobKey = ({ row, variant, repeat }: Job): string => `${row}/${variant}/${repeat}`;

function applyVariant(
  draft: Draft,
  { model = draft.model, effort, system = draft.system, prompt, schema, toolDescriptions = {} }: Variant,
): Draft {
  const first = draft.messages.find(({ role }) => role === 'user');
  const messages = draft.messages.map((message) =>
    message === first ? { ...message, text: prompt ?? message.text } : message,
  );
  const settings =
    effort === undefined ? draft.settings : { ...draft.settings, output_config: effort ? { effort } : undefined };
  const descriptions = new Map(Object.entries(toolDescriptions));
  const tools = draft.tools.map((tool) => ({ ...tool, description: descriptions.get(tool.name) ?? tool.description }));
  const changed = { ...draft, model, system, messages, settings, tools };
  return schema === undefined
    ? changed
    : withSchema(changed, draft.output.enabled ? OUTPUT_ID : (draft.tools[0]?.id ?? OUTPUT_ID), schema);
}

/** The draft itself comes first. */
export const variantDrafts = (draft: Draft): Draft[] => [
  draft,
  ...(draft.variants ?? []).map((variant) => applyVariant(draft, variant)),
];

/** One variant as a draft of its own. */
export const variantAlone = (draft: Draft, variant: number): Draft => ({
  ...(variantDrafts(draft)[variant] ?? draft),
  variants: undefined,
});

export const variantLetter = (variant: number): string => 'ABCD'.charAt(variant);

export function variantName(draft: Draft, variant: number): string {
  const {
    model = draft.model,
    effort = draft.settings.output_config?.effort,
    system,
    prompt,
    schema,
    toolDescriptions = {},
  } = draft.variants?.[variant - 1] ?? {};
  return [
    findModel(model)?.name ?? model,
    effort && `${effort} effort`,
    (system ?? prompt) !== undefined && 'own prompt',
    schema !== undefined && 'own schema',
    draft.tools.some(({ name }) => Object.hasOwn(toolDescriptions, name)) && 'own tool descriptions',
  ]
    .filter(Boolean)
    .join(', ');
}

/** No model wrote a sample batch, so its variants name none. */
export const batchVariantName = ({ draft, sample }: Pick<Batch, 'draft' | 'sample'>, variant: number): string =>
  sample ? `Sample, ${variant === 0 ? 'first' : 'revised'} prompt` : variantName(draft, variant);

export const jobDraft = (variants: Draft[], { row, variant }: Job): Draft =>
  withRow(variants[variant] ?? (variants[0] as Draft), row);

/** In case order. With no table, the draft is the one case. */
export function jobsOf({ cases, variants = [], repeats = 1 }: Draft): Job[] {
  const count = (length: number): number[] => Array.from({ length }, (_, at) => at);
  return count(cases?.rows.length ?? 1).flatMap((row) =>
    count(variants.length + 1).flatMap((variant) => count(repeats).map((repeat) => ({ row, variant, repeat }))),
  );
}

/** A model that the catalog lacks is priced as the most expensive one, so that the spending limit still holds. */
const MOST_EXPENSIVE_MODEL = 'claude-fable-5';

export function costOf(
  usage: Diagnosis['usage'],
  { model, location }: Draft,
  target: Batch['target'],
  { asJob }: { asJob?: boolean } = {},
): number {
  return (
    (usage &&
      estimateCost(usage, { model: findModel(model) ? model : MOST_EXPENSIVE_MODEL, location, target, asJob })) ??
    0
  );
}

function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  const sum = (key: Exclude<keyof Usage, 'unbilled' | 'estimated'>): number => (a[key] ?? 0) + (b[key] ?? 0);
  return {
    input: sum('input'),
    output: sum('output'),
    cacheWrite: sum('cacheWrite'),
    cacheRead: sum('cacheRead'),
    thinking: sum('thinking') || undefined,
    cacheWriteHour: sum('cacheWriteHour') || undefined,
    webSearches: sum('webSearches') || undefined,
    unbilled: a.unbilled && b.unbilled,
    estimated: a.estimated || b.estimated,
  };
}

/** `soFar` is the case as it stood ahead of this turn, unless this is the first. */
export function resultOf(
  { row, variant, repeat }: Job,
  { diagnosis, reply }: { diagnosis: Diagnosis; reply: Pick<Run['reply'], 'totalMs' | 'simulated'> },
  cost: number,
  soFar?: CaseResult,
): CaseResult {
  const { kind, cause, title, stopReason, usage, output, calls = [], text } = diagnosis;
  const isComplete = isKindOf(COMPLETE_KINDS, kind);
  const toolCalls = [
    ...(soFar?.toolCalls ?? []),
    ...(isComplete || diagnosis.content ? calls : []).map(({ name, json, suspects }) => ({
      name,
      json,
      suspects: suspects?.length ? suspects : undefined,
    })),
  ];
  const { json, suspects } = (isComplete && (output ?? toolCalls[0])) || {};
  return {
    row,
    variant,
    repeat,
    kind,
    cause,
    title,
    stopReason,
    usage: addUsage(soFar?.usage, usage),
    json,
    tool: json === undefined || output ? undefined : toolCalls[0]?.name,
    toolCalls: toolCalls.length > 0 ? toolCalls : undefined,
    turns: soFar?.turns,
    text: kind === 'ok' && !output ? text : undefined,
    suspects: suspects?.length ? suspects : undefined,
    ms: (soFar?.ms ?? 0) + reply.totalMs,
    cost,
    simulated: reply.simulated,
  };
}

export const isValidResult = ({ kind }: Pick<CaseResult, 'kind'>): boolean => kind === 'ok' || kind === 'tool-call';

/** A call that failed before the model had answered, as on a quota or a sign-in. It says nothing about the model. */
export const gotNoAnswer = ({ kind }: Pick<CaseResult, 'kind'>): boolean =>
  !isKindOf(COMPLETE_KINDS, kind) && !isKindOf(INCOMPLETE_KINDS, kind);

/** The model gave an answer, and a snapshot left it out. */
export const isWithheld = ({ kind, json, text }: CaseResult): boolean =>
  isKindOf(COMPLETE_KINDS, kind) && json === undefined && text === undefined;

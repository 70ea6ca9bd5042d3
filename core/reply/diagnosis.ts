import * as z from 'zod/mini';

/** The model finished its answer, valid or not. */
export const COMPLETE_KINDS = ['ok', 'tool-call', 'mismatch'] as const;
/** The model ended its turn without a usable answer. */
export const INCOMPLETE_KINDS = [
  'truncated',
  'refusal',
  'enforcement-failed',
  'context-full',
  'stopped',
  'paused',
  'empty',
  'invalid-json',
] as const;
/** The schema, the project or the account is at fault, so any other input would fail too. */
export const SETUP_KINDS = [
  'schema-rejected',
  'too-complex',
  'feature-unavailable',
  'org-policy',
  'model-unavailable',
  'data-sharing',
  'permission',
  'api-disabled',
  'credentials',
  'quota',
] as const;
const OTHER_KINDS = ['stream-broken', 'bad-request', 'overloaded', 'unreachable', 'unknown'] as const;
export const KINDS = [...COMPLETE_KINDS, ...INCOMPLETE_KINDS, ...SETUP_KINDS, ...OTHER_KINDS] as const;
export type Kind = (typeof KINDS)[number];

export const isKindOf = (kinds: readonly Kind[], kind: Kind): boolean => kinds.includes(kind);

const text = z.optional(z.string());
const Mark = z.object({ pointer: z.string(), message: z.string() });

/** JSON that the model wrote. It is kept as text, in which numbers and key order are exact. */
const Answer = z.object({
  json: z.string(),
  /** Set if the JSON is incomplete: the pointer to where it ends. */
  cutAt: text,
  /** `asWritten` tells the model where the value is in the form that it wrote, if Fit made that another place. */
  violations: z.array(z.extend(Mark, { asWritten: text })),
  notes: z.array(Mark),
  /** Strings that are valid but look corrupted. */
  suspects: z.optional(z.array(Mark)),
});

/** A remedy that the page can carry out in one click. */
const Action = z.discriminatedUnion('type', [
  z.object({
    type: z.enum([
      'resend',
      'continue',
      'correct',
      'drop-stop-sequences',
      'drop-thinking',
      'fit',
      'narrow',
      'check-setup',
      'sign-in',
    ]),
  }),
  z.object({ type: z.literal('more-tokens'), maxTokens: z.number() }),
  z.object({ type: z.literal('show'), pointer: z.string() }),
  z.object({ type: z.literal('use'), model: text, location: text }),
]);

const Usage = z.object({
  input: z.number(),
  output: z.number(),
  thinking: z.optional(z.number()),
  cacheWrite: z.number(),
  cacheRead: z.number(),
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  cacheWriteHour: z.optional(z.number()),
  webSearches: z.optional(z.number()),
  /** Set for a refusal that the API does not bill. */
  unbilled: z.optional(z.boolean()),
  /** Set where the reply ended before the API counted its output, so that `output` is an estimate. */
  estimated: z.optional(z.boolean()),
});

/** What a reply means. A run stores it, so that no later release changes what the run showed. */
export const Diagnosis = z.object({
  kind: z.enum(KINDS),
  /** A finer cause within the kind. */
  cause: text,
  title: z.string(),
  detail: text,
  remedy: text,
  /** Set where the API and the checker disagree about the request. */
  disagreement: text,
  apiMessage: text,
  stopReason: text,
  output: z.optional(Answer),
  calls: z.optional(z.array(z.extend(Answer, { id: z.string(), name: z.string() }))),
  /** Text that is not the JSON output. */
  text,
  thinking: text,
  /** JSON text of the content blocks, where the turn can go into the conversation. */
  content: text,
  usage: z.optional(Usage),
  actions: z.optional(z.array(Action)),
  commands: z.optional(z.array(z.string())),
  link: z.optional(
    z.object({ label: z.string(), url: z.string().check(z.regex(/^https:\/\/console\.cloud\.google\.com\//)) }),
  ),
  policy: z.optional(z.object({ constraint: z.string(), value: z.string(), project: z.string() })),
});

export type Diagnosis = z.infer<typeof Diagnosis>;
export type Answer = z.infer<typeof Answer>;
export type Action = z.infer<typeof Action>;
export type Usage = z.infer<typeof Usage>;
export type ToolCall = NonNullable<Diagnosis['calls']>[number];

export const resend: Action[] = [{ type: 'resend' }];

export function rateLimited(title: string, remedy = 'Wait as long as `retry-after` says.'): Diagnosis {
  return { kind: 'quota', cause: 'rate-limit', title, remedy, actions: resend };
}

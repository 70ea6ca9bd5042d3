import * as z from 'zod/mini';
import { DEFAULT_DEPTH } from '../adapt/changes.ts';
import { API_VERSIONS } from '../api/endpoint.ts';
import { DEFAULT_LOCATION, DEFAULT_MAX_TOKENS, DEFAULT_MODEL } from '../api/models.ts';
import { LIMITS } from '../limits.ts';

const DRAFT_VERSION = 1;

const FileRef = z.object({
  /** SHA-256 of the content, under which it is stored once. */
  hash: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  name: z.string(),
  mediaType: z.string(),
  size: z.number(),
});

/** The parts of a schema's source that Import could not read. Each stays a warning until the user dismisses it. */
const unread = z.optional(z.array(z.string()));

const Tool = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  strict: z.boolean(),
  schema: z.string(),
  unread,
  /** What a case answers a call with. Without it, the case ends at that call. */
  result: z.optional(z.string()),
  /** JSON text of the tool's fields that have no control. */
  extra: z.optional(z.string()),
});

const Message = z.object({
  id: z.string(),
  role: z.enum(['user', 'assistant']),
  text: z.string(),
  files: z.array(FileRef),
  /** JSON text of content blocks that go ahead of the files and the text, such as tool calls and their results. */
  blocks: z.optional(z.string()),
  /** The fingerprint of what came before when the model wrote these blocks. */
  context: z.optional(z.string()),
  /** It quotes the model or a tool, so `{{braces}}` in it are not placeholders. */
  literal: z.optional(z.boolean()),
  /** No model wrote it, so it is not sent to one unasked. */
  simulated: z.optional(z.boolean()),
  /** It is an example's sample answer, and also `simulated`. */
  sample: z.optional(z.boolean()),
});

/** In the API's own form, so that a fix for a request body also fits a draft. */
export const Settings = z.object({
  anthropic_version: z.string(),
  max_tokens: z.number(),
  stream: z.boolean(),
  tool_choice: z.optional(
    z.strictObject({ type: z.enum(['auto', 'any', 'tool', 'none']), name: z.optional(z.string()) }),
  ),
  thinking: z.optional(
    z.strictObject({ type: z.string(), budget_tokens: z.optional(z.number()), display: z.optional(z.string()) }),
  ),
  output_config: z.optional(z.strictObject({ effort: z.optional(z.string()) })),
  temperature: z.optional(z.number()),
  top_p: z.optional(z.number()),
  top_k: z.optional(z.number()),
  stop_sequences: z.optional(z.array(z.string())),
});

/** Values for the prompts' `{{placeholders}}`. A single run uses the selected row. */
const Cases = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())).check(z.maxLength(LIMITS.cases)),
  /** What a `file` column can name. */
  files: z.array(FileRef),
  selected: z.number(),
});

const optionalText = z.optional(z.string());

/** How a variant differs from the draft. `prompt` replaces the first user message, and an empty `effort` the effort. */
const Variant = z.object({
  id: z.string(),
  model: optionalText,
  effort: optionalText,
  system: optionalText,
  prompt: optionalText,
  schema: optionalText,
  /** By the tool's name. */
  toolDescriptions: z.optional(z.record(z.string(), z.string())),
});

/** How a field is compared with its expected value. `within` is an amount, or a share such as `1%`. */
export const MatchRule = z.union([
  z.enum(['exact', 'loose', 'similar', 'ignore', 'any-order']),
  z.object({ within: z.union([z.number(), z.string()]) }),
]);

/** A JSONata expression that must be true of the answer. */
const Check = z.object({ name: z.string(), expression: z.string() });

/** What the user is writing. Schemas stay text, which need not be valid JSON. */
export const Draft = z.object({
  version: z.literal(DRAFT_VERSION),
  title: z.string(),
  model: z.string(),
  location: z.string(),
  output: z.object({ enabled: z.boolean(), schema: z.string(), unread }),
  tools: z.array(Tool),
  /** Whether strict schemas are sent in a derived form, and how many levels of a recursion that writes out. */
  adapt: z.boolean(),
  depth: z.number(),
  /** The complexity score that Adapt keeps the request under. */
  fit: z.optional(z.number().check(z.gt(0))),
  /** Fields that Fit must leave to the API, as `lines[].amount`, or `TOOL.PATH` for a tool's. */
  enforced: z.optional(z.array(z.string())),
  system: z.string(),
  messages: z.array(Message),
  settings: Settings,
  /** The values of the `anthropic-beta` header. */
  betas: z.optional(z.array(z.string())),
  /** Whether the part of the request that all cases share is marked for prompt caching. */
  cache: z.optional(z.boolean()),
  /** JSON text of extra request parameters, merged into the body. */
  extra: z.string(),
  /** Fields that are not looked for in the input, as `lines[].note`, or `TOOL.PATH` for a tool's. */
  sourcesOff: z.optional(z.array(z.string())),
  /** Set on a draft from a snapshot whose sender left out part of the input, which therefore cannot be searched. */
  inputOmitted: z.optional(z.boolean()),
  cases: z.optional(Cases),
  /** By field, as `lines[].note`, or `TOOL.PATH` for a tool's. A field without a rule is compared exactly. */
  match: z.optional(z.record(z.string(), MatchRule)),
  checks: z.optional(z.array(Check)),
  variants: z.optional(z.array(Variant).check(z.maxLength(LIMITS.variants - 1))),
  repeats: z.optional(z.number().check(z.gte(1), z.lte(LIMITS.repeats))),
  /** How many cases a month the cost forecast is for. */
  monthlyVolume: z.optional(z.number().check(z.gte(1))),
  /** The author's note, what the cases are called (in the plural), and the letter of the variant in the headline. */
  report: z.optional(z.object({ note: optionalText, noun: optionalText, variant: optionalText })),
});

export type Draft = z.infer<typeof Draft>;
export type Cases = z.infer<typeof Cases>;
export type Variant = z.infer<typeof Variant>;
export type MatchRule = z.infer<typeof MatchRule>;
export type Check = z.infer<typeof Check>;
export type Tool = z.infer<typeof Tool>;
export type Message = z.infer<typeof Message>;
export type FileRef = z.infer<typeof FileRef>;
export type Settings = z.infer<typeof Settings>;

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export const newMessage = (role: Message['role'], text = ''): Message => ({ id: newId(), role, text, files: [] });

export const STARTER_SCHEMA = `{
  "type": "object",
  "properties": {
    "name": { "type": "string" }
  },
  "required": ["name"],
  "additionalProperties": false
}
`;

export function newDraft(parts: Partial<Draft> = {}): Draft {
  return {
    version: DRAFT_VERSION,
    title: 'Untitled',
    model: DEFAULT_MODEL,
    location: DEFAULT_LOCATION,
    output: { enabled: true, schema: STARTER_SCHEMA },
    tools: [],
    adapt: false,
    depth: DEFAULT_DEPTH,
    system: '',
    messages: [newMessage('user')],
    settings: { anthropic_version: API_VERSIONS[0], max_tokens: DEFAULT_MAX_TOKENS, stream: true },
    extra: '',
    ...parts,
  };
}

import * as z from 'zod/mini';
import { MatchRule, Settings } from '../draft/draft.ts';
import { LIMITS } from '../limits.ts';

const about = <T extends z.ZodMiniType>(description: string, type: T): T => type.check(z.describe(description));
const optional = <T extends z.ZodMiniType>(description: string, type: T): z.ZodMiniOptional<T> =>
  about(description, z.optional(type));

const texts = z.array(z.string());
const mapping = z.record(z.string(), z.unknown());

const schemaKeys = {
  schema: optional(
    'A JSON Schema, or the path of any file that Import reads, with #Name if it holds several.',
    z.union([z.string(), mapping]),
  ),
  schemaText: optional(
    'Schema text that is not finished. While it is here, it is used in place of `schema`.',
    z.string(),
  ),
};
const unread = optional('Parts of the schema’s source that Import could not read.', texts);
const extra = optional(
  'Extra request parameters in the API’s own form, as a mapping or JSON text.',
  z.union([z.string(), mapping]),
);

const Attachment = z.union([
  z.string(),
  z.strictObject({ path: z.string(), name: z.optional(z.string()), mediaType: z.optional(z.string()) }),
]);

const Message = z.strictObject({
  role: z.enum(['user', 'assistant']),
  content: optional('The text. {{name}} is filled from the case table.', z.string()),
  files: optional('Images and PDF files, sent ahead of the text.', z.array(Attachment)),
  blocks: optional(
    'Content blocks that go first, such as tool calls, as a list or JSON text.',
    z.union([z.string(), z.array(z.unknown())]),
  ),
  context: optional('Set by Formwork: a fingerprint of what came before the model’s thinking.', z.string()),
  literal: optional('Braces in this message are not placeholders.', z.boolean()),
  simulated: optional('Set by Formwork: no model wrote this turn, so it is not sent to one unasked.', z.boolean()),
  sample: optional('Set by Formwork: this simulated turn is an example’s sample answer.', z.boolean()),
});

const Tool = z.strictObject({
  name: z.string(),
  description: z.optional(z.string()),
  strict: optional('Whether the API holds calls to the schema. Off unless set.', z.boolean()),
  ...schemaKeys,
  unread,
  result: optional('What a case answers a call with. Without it, the case ends at that call.', z.string()),
  extra,
});

const Variant = z.strictObject({
  model: z.optional(z.string()),
  effort: z.optional(z.string()),
  system: z.optional(z.string()),
  prompt: optional('Replaces the first user message.', z.string()),
  ...schemaKeys,
  toolDescriptions: optional('By the tool’s name.', z.record(z.string(), z.string())),
});

const Rule = z.union([MatchRule.def.options[0], z.strictObject(MatchRule.def.options[1].shape)]);

/** The keys of `NAME.formwork.yaml`, in the order in which they are written. */
export const DraftFile = z.strictObject({
  formwork: about('The version of this format.', z.literal(1)),
  title: optional('The file’s name unless set.', z.string()),
  model: optional('A model id, such as claude-sonnet-5-5.', z.string()),
  location: optional('global, us, eu or a region.', z.string()),
  adapt: optional('Send strict schemas in the form that Adapt derives.', z.boolean()),
  depth: optional('How many levels of a recursion Adapt writes out.', z.int().check(z.gte(1))),
  fit: optional('Keep the complexity score under this number. Turns Adapt on.', z.number().check(z.gt(0))),
  enforced: optional('Fields that Fit must leave to the API, as lines[].amount, or TOOL.PATH for a tool’s.', texts),
  cache: optional('Mark what all cases share for prompt caching.', z.boolean()),
  ...schemaKeys,
  unread,
  jsonOutput: optional('Set to false to keep a schema without sending it.', z.boolean()),
  system: optional('The system prompt.', z.string()),
  messages: about('The conversation.', z.array(Message)),
  tools: optional('Tools that the model may call.', z.array(Tool)),
  settings: optional('Request parameters, under the API’s names.', z.partial(z.strictObject(Settings.shape))),
  betas: optional('The values of the anthropic-beta header.', texts),
  extra,
  cases: optional('The path of the case table: CSV, TSV, JSON Lines or a workbook.', z.string()),
  table: optional(
    'The case table itself. While it is here, it is used in place of `cases`.',
    z.strictObject({ columns: texts, rows: z.array(texts).check(z.maxLength(LIMITS.cases)) }),
  ),
  documents: optional(
    'Files for the table’s `file` column that are not beside it under that name.',
    z.array(Attachment),
  ),
  selectedCase: optional('The case that a single run uses, counted from 1.', z.int().check(z.gte(1))),
  match: optional(
    'How each field is compared with its expected value; exactly unless set.',
    z.record(z.string(), Rule),
  ),
  checks: optional(
    'JSONata expressions, by name. Each must be true of the answer.',
    z.union([z.record(z.string(), z.string()), z.array(z.strictObject({ name: z.string(), expression: z.string() }))]),
  ),
  variants: optional('Changes to compare with the draft.', z.array(Variant).check(z.maxLength(LIMITS.variants - 1))),
  repeats: optional('How often each case is run.', z.int().check(z.gte(1), z.lte(LIMITS.repeats))),
  monthlyVolume: optional('How many cases a month the cost forecast is for.', z.int().check(z.gte(1))),
  report: optional(
    'How the report is worded. Never sent.',
    z.strictObject({
      note: optional('The author’s note, as plain text.', z.string()),
      noun: optional('What the cases are called, in the plural.', z.string()),
      variant: optional('The letter of the variant that the headline is about.', z.string()),
    }),
  ),
  sourcesOff: optional('Fields that are not looked for in the input.', texts),
  inputOmitted: optional('Set by Formwork: the draft came from a snapshot without all its input.', z.boolean()),
  notes: optional('For people. Never sent.', z.string()),
});

export type DraftFile = z.infer<typeof DraftFile>;
export type Attachment = z.infer<typeof Attachment>;
export type SchemaKeys = Pick<DraftFile, 'schema' | 'schemaText' | 'unread'>;

/** The format as a JSON Schema, for editors. */
export const draftFileSchema = (): object => ({
  title: 'Formwork draft file',
  ...z.toJSONSchema(DraftFile, { target: 'draft-7' }),
});

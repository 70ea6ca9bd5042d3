import * as z from 'zod/mini';
import { TARGETS } from '../api/endpoint.ts';
import { Draft } from '../draft/draft.ts';
import { Diagnosis } from '../reply/diagnosis.ts';

const RawReply = z.object({
  /** 0 where no reply came. */
  status: z.number(),
  headers: z.array(z.tuple([z.string(), z.string()])),
  body: z.string(),
  /** For each event of a stream, the milliseconds after sending at which it came. */
  eventTimes: z.array(z.number()),
  firstTokenMs: z.optional(z.number()),
  totalMs: z.number(),
  simulated: z.boolean(),
  /** Written for an example, and not from a call. It is also `simulated`, which is all that an older release reads. */
  sample: z.optional(z.boolean()),
  stoppedByUser: z.optional(z.boolean()),
});

/** One call, with all that is needed to show it again whatever is edited or released later. */
export const Run = z.object({
  id: z.string(),
  /** When it was sent, in milliseconds since 1970. */
  at: z.number().check(z.gte(0), z.lte(8.64e15)),
  name: z.optional(z.string()),
  pinned: z.optional(z.boolean()),
  draft: Draft,
  target: z.enum(TARGETS),
  url: z.string(),
  /** The body as it was sent, with attachments named by their hashes. */
  request: z.string(),
  reply: RawReply,
  diagnosis: Diagnosis,
});

export type Run = z.infer<typeof Run>;
export type RawReply = z.infer<typeof RawReply>;

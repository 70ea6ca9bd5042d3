import { describeCall } from '../api/describe.ts';
import type { Batch } from '../cases/batch.ts';
import { bodyOf } from '../draft/body.ts';
import { blocksIn } from '../draft/conversation.ts';
import { type Draft, type Message, newMessage } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { pretty, stringify } from '../json/stringify.ts';
import {
  asArray,
  asObject,
  entriesOf,
  isObject,
  isScalar,
  type Json,
  type JsonObject,
  objectFrom,
  pick,
} from '../json/value.ts';
import type { Run } from '../run/run.ts';
import { type Contents, draftsIn, filesOf } from './contents.ts';
import { redact } from './redact.ts';
import { REPLY_LEFT_OUT, scoredBatch } from './scored-batch.ts';
import { PARTS, SNAPSHOT_VERSION, type Snapshot, type SnapshotPart } from './snapshot.ts';
import { draftOfReport, sharedReport } from './with-report.ts';

export type Included = Record<SnapshotPart, boolean>;

export const INCLUDED_BY_DEFAULT: Included = { prompts: true, replies: true, attachments: false, cases: false };
const EVERYTHING: Included = { prompts: true, replies: true, attachments: true, cases: true };

/** The fields of a body that hold no prompt. Any other may, so it goes with the prompts. */
const NON_PROMPT_FIELDS = new Set(
  'anthropic_version model max_tokens stream tools tool_choice thinking output_config temperature top_p top_k'.split(
    ' ',
  ),
);

const isAttachment = (value: Json): boolean =>
  isObject(value) && (value.type === 'image' || value.type === 'document') && isObject(value.source);

function withoutAttachments(value: Json): Json {
  if (Array.isArray(value)) return value.filter((item) => !isAttachment(item)).map(withoutAttachments);
  return isScalar(value)
    ? value
    : objectFrom(entriesOf(value as JsonObject).map(([key, member]) => [key, withoutAttachments(member)]));
}

/**
 * Later turns quote the model's, in corrections and tool results, so a conversation ends before its first. That one has
 * blocks, whereas an assistant's plain text is an example that the user typed, and so a prompt.
 */
function beforeFirstReply<T extends { role?: Json; blocks?: Json; content?: Json }>(messages: T[]): T[] {
  const first = messages.findIndex(
    ({ role, blocks, content }) => role === 'assistant' && (blocks || Array.isArray(content)),
  );
  return first < 0 ? messages : messages.slice(0, first);
}

/** Invalid JSON cannot be trimmed, so all of it is dropped if it may hold an omitted part. */
const mayHoldOmitted = (text: string, { prompts, replies, attachments }: Included): boolean =>
  !prompts || (!replies && text.includes('assistant')) || (!attachments && text.includes('source'));

/** A request body, or the extra parameters of one. It is rewritten only if something has to go. */
function trimBody(text: string, included: Included): string {
  const body = readJson(text);
  if (!isObject(body)) return mayHoldOmitted(text, included) ? '' : text;
  let kept = included.prompts ? { ...body } : pick(body, (key) => NON_PROMPT_FIELDS.has(key));
  if (!included.replies && kept.messages) kept.messages = beforeFirstReply(asArray(kept.messages).map(asObject));
  if (!included.attachments) kept = asObject(withoutAttachments(kept));
  return stringify(kept) === stringify(body) ? text : pretty(kept);
}

function trimMessage(message: Message, included: Included): Message {
  if (included.attachments) return message;
  return { ...message, files: [], blocks: message.blocks && stringify(withoutAttachments(blocksIn(message))) };
}

/** The author's note is left out, as it may be an earlier one. The report holds the present one. */
function trimDraft({ report: _, ...draft }: Draft, included: Included): Draft {
  const extra = trimBody(draft.extra, included);
  const messages = (included.replies ? draft.messages : beforeFirstReply(draft.messages)).map((message) =>
    trimMessage(message, included),
  );
  const cases =
    included.cases && draft.cases
      ? { ...draft.cases, files: included.attachments ? draft.cases.files : [] }
      : undefined;
  // A check may spell out a right answer, as an expected value does.
  const checks = included.cases ? draft.checks : undefined;
  if (included.prompts) return { ...draft, messages, extra, cases, checks };
  const variants = draft.variants?.map(({ system: _, prompt: __, ...variant }) => variant);
  const files = messages.flatMap((message) => message.files);
  return {
    ...draft,
    extra,
    cases,
    checks,
    variants,
    tools: draft.tools.map(({ result: _, ...tool }) => tool),
    system: '',
    messages: [{ ...newMessage('user'), files }],
    settings: { ...draft.settings, stop_sequences: undefined },
  };
}

/** A run's request with its placeholders back where its case's values stood. */
function requestWithPlaceholders({ draft, target, request }: Run): string {
  const { tools, output_config } = asObject(readJson(request));
  return pretty({ ...bodyOf({ ...draft, cases: undefined }, target, () => null), tools, output_config });
}

async function trimBatch(batch: Batch, present: Draft, included: Included): Promise<Batch> {
  const scored = await scoredBatch(batch, present, included.replies);
  return { ...scored, draft: trimDraft(scored.draft, included) };
}

function trimRun({ pinned: _, ...run }: Run, included: Included): Run {
  // A gateway's address is as private as the project id.
  const { url } = describeCall({ ...run.draft, target: run.target, stream: run.url.endsWith('streamRawPredict') }, {});
  const request = included.cases || !run.draft.cases ? run.request : requestWithPlaceholders(run);
  const trimmed = { ...run, url, draft: trimDraft(run.draft, included), request: trimBody(request, included) };
  if (included.replies) return trimmed;
  const { kind, cause, stopReason, usage } = run.diagnosis;
  const verdict =
    cause === 'suspect' ? { cause, title: `A value looked damaged. ${REPLY_LEFT_OUT}` } : { title: REPLY_LEFT_OUT };
  return {
    ...trimmed,
    reply: { ...run.reply, body: '', eventTimes: [] },
    diagnosis: { kind, stopReason, usage, ...verdict },
  };
}

/** Which parts there are to leave out. */
export function partsPresent(contents: Contents): Included {
  const drafts = draftsIn(contents);
  const loses = (part: SnapshotPart): boolean =>
    drafts.some(
      (each) =>
        JSON.stringify(trimDraft(each, { ...EVERYTHING, [part]: false })) !==
        JSON.stringify(trimDraft(each, EVERYTHING)),
    );
  return {
    prompts: true,
    replies: contents.runs.length > 0 || contents.batch !== undefined || loses('replies'),
    attachments: loses('attachments'),
    cases: loses('cases'),
  };
}

export type SnapshotSource = Contents & {
  project?: string;
  readFile: (hash: string) => Promise<string | undefined>;
};

async function snapshotOf(contents: Contents, omitted: SnapshotPart[], source: SnapshotSource): Promise<Snapshot> {
  const files: Snapshot['files'] = {};
  for (const { hash } of filesOf(draftsIn(contents))) {
    const content = await source.readFile(hash);
    if (content !== undefined) files[hash] = content;
  }
  return redact({ formwork: 'snapshot', version: SNAPSHOT_VERSION, ...contents, files, omitted }, source.project);
}

export async function buildSnapshot(source: SnapshotSource, included: Included): Promise<Snapshot> {
  const runs = source.runs.map((run) => trimRun(run, included));
  const batch = source.batch && included.cases ? await trimBatch(source.batch, source.draft, included) : undefined;
  const report = batch && source.batch && sharedReport(batch, source.batch, source.draft);
  const draft = { ...trimDraft(source.draft, included), ...(report && { report: source.draft.report }) };
  const present = partsPresent(source);
  const omitted = PARTS.filter((part) => present[part] && !included[part]);
  return snapshotOf({ draft, runs, batch, report }, omitted, source);
}

/** The report and what its examples show, or `withAllCases` the whole batch as well. Of the open draft, only its scoring and wording go. */
export async function buildReportSnapshot(
  source: SnapshotSource & { batch: Batch },
  withAllCases: boolean,
): Promise<Snapshot> {
  const batch = await trimBatch(source.batch, source.draft, EVERYTHING);
  const report = sharedReport(batch, source.batch, source.draft);
  if (!withAllCases) return snapshotOf({ draft: draftOfReport(batch.draft, report), runs: [], report }, [], source);
  const { title, monthlyVolume, report: wording } = source.draft;
  const draft = { ...batch.draft, title, monthlyVolume, report: wording };
  return snapshotOf({ draft, runs: [], batch, report }, [], source);
}

import type { Draft } from '../draft/draft.ts';
import type { Blocked } from '../draft/prepare.ts';
import { simulatedTurns } from '../draft/simulated.ts';
import { pluralize } from '../wording.ts';
import type { Attachment } from './attachments.ts';
import { functionJobOf } from './function-job.ts';
import { type Api, type Emitted, type ExportJob, jobOf, type Method, needsTimeout } from './job.ts';
import { whyNotParse } from './parse-helper.ts';
import { python } from './python/program.ts';
import { curl, powershell } from './shell.ts';
import { typescript } from './typescript/program.ts';

export type ExportFormat = 'curl' | 'curl-inline' | 'powershell' | 'python' | 'pydantic' | 'typescript' | 'zod';

/** Without a `method`, or with one that is not on offer, the code streams if the draft does. */
export type ExportOptions = { variant: ExportFormat; api: Api; method?: Method };

/** In `files`, a request body still names its attachments by hash. `attachments` must be saved beside the code. */
export type Export = Emitted & { attachments: Attachment[]; method?: Method; methods: Method[]; blocked?: undefined };

function sdkNotes(job: ExportJob, method: Method): string[] {
  return [
    job.api === 'vertex' &&
      job.body.model !== undefined &&
      'Unlike the preview, the SDK leaves `model` out of the body. Remove it from the extra request parameters.',
    needsTimeout(job, method) && 'With this `max_tokens` the SDK needs a timeout, which is set. Streaming is safer.',
    job.stream !== (method === 'stream') &&
      `Unlike the preview, this call ${job.stream ? 'does not stream' : 'streams'}.`,
    method === 'parse' && '`messages.parse` parses before `stop_reason` is seen: a cut-off answer is a parse error.',
  ].filter((note) => typeof note === 'string');
}

function programOf(draft: Draft, { variant, api, method: wanted }: ExportOptions): Export | { blocked: Blocked } {
  const job = jobOf(draft, api);
  if ('blocked' in job) return job;
  if (variant === 'powershell') return { ...powershell(job), attachments: [], methods: [] };
  if (variant === 'curl' || variant === 'curl-inline')
    return { ...curl(job, variant !== 'curl'), attachments: [], methods: [] };

  const language = variant === 'python' || variant === 'pydantic' ? 'python' : 'typescript';
  const isTyped = variant !== language;
  const obstacle = isTyped ? whyNotParse(job, language) : undefined;
  const methods: Method[] = isTyped && !obstacle ? ['create', 'stream', 'parse'] : ['create', 'stream'];
  const method = wanted && methods.includes(wanted) ? wanted : job.stream ? 'stream' : 'create';
  const asFunction = functionJobOf(draft, job);
  const emitted = { python, typescript }[language](asFunction, method, isTyped);
  const notes = [...sdkNotes(job, method), ...asFunction.notes, ...emitted.notes];
  if (obstacle && job.output) notes.push(`\`messages.parse\` is not offered: ${obstacle}.`);
  return { ...emitted, notes, attachments: [...job.attachments.values()], method, methods };
}

/** The program says so too, since it is run long after the tab's notes are read. */
function withSimulatedNote(program: Export, count: number): Export {
  const note = `The messages include ${pluralize(count, 'simulated turn')}, which no model wrote. Replace or remove before real use.`;
  const files = program.files.map(({ name, text }, index) => {
    const comment = `${name.endsWith('.mts') ? '//' : '#'} ${note}\n`;
    return { name, text: index === 0 ? text.replace(/^(?:#!.*\n)?/, (shebang) => shebang + comment) : text };
  });
  return { ...program, files, notes: [note, ...program.notes] };
}

export function exportDraft(draft: Draft, options: ExportOptions): Export | { blocked: Blocked } {
  const program = programOf(draft, options);
  const count = simulatedTurns(draft).length;
  return program.blocked || count === 0 ? program : withSimulatedNote(program, count);
}

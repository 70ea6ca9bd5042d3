import { PDF_TYPE } from '../api/files.ts';
import type { Draft } from '../draft/draft.ts';
import { fileNamed, fileNameIn } from '../draft/placeholders.ts';
import { noteOn } from '../import/notes.ts';
import { stringify } from '../json/stringify.ts';
import { entriesOf, isObject, type Json } from '../json/value.ts';
import { caseFile, type Inputs, inputsOf, markPlaceholders } from './inputs.ts';
import { type ExportJob, jobOf } from './job.ts';
import { exactParts } from './typescript/exact.ts';

/** A request whose placeholders and files are the parameters of a function. */
export type FunctionJob = ExportJob & { functionName: string; inputs: Inputs; notes: string[] };

function keysIn(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isObject(value) ? entriesOf(value).flatMap(([key, member]) => [key, ...keysIn(member)]) : [];
}

/** What the code writes as constants, where a parameter cannot go. */
const constantText = (job: ExportJob): string =>
  [job.model, ...keysIn(job.body), ...job.subjects.map(({ sent }) => stringify(sent)), ...exactParts(job)].join();

function otherKindNote(draft: Draft): string[] {
  const { cases } = draft;
  const kindOf = (file?: { mediaType: string }): string =>
    !file ? 'no file' : file.mediaType === PDF_TYPE ? 'a PDF' : 'an image';
  const kind = kindOf(caseFile(draft));
  const other = cases?.rows
    .map((row) => kindOf(fileNamed(cases, fileNameIn(cases, row))))
    .find((each) => each !== kind);
  return other ? [`The function takes ${kind}, as the selected case does. Other cases have ${other}.`] : [];
}

/** `filled` is the job for the selected case. */
export function functionJobOf(draft: Draft, filled: ExportJob, fixed: string[] = []): FunctionJob {
  const marked = markPlaceholders(draft, fixed);
  const template = marked.texts.length > 0 ? jobOf(marked.draft, filled.api) : filled;
  const constants = 'blocked' in template ? undefined : marked.texts.length > 0 ? constantText(template) : '';
  const stuck = marked.texts.filter(({ marker }) => constants?.includes(marker) ?? true);
  if ('blocked' in template || stuck.length > 0)
    return functionJobOf(draft, filled, [...fixed, ...stuck.map(({ placeholder }) => placeholder)]);
  const { attachments } = filled;
  const texts = marked.texts.filter(({ marker }) => template.request.includes(marker));
  return {
    ...template,
    attachments,
    functionName: template.output ? 'extract' : 'ask',
    inputs: inputsOf(draft, texts, attachments),
    notes: [
      ...otherKindNote(draft),
      ...noteOn('These placeholders cannot be parameters where they stand, so they keep this case’s values', fixed),
    ],
  };
}

import type { CaseResult } from '../../../core/cases/batch.ts';
import type { CaseSources } from '../../../core/cases/source-figures.ts';
import { answerOf, pdfsOf, traceCase } from '../../../core/cases/sources.ts';
import type { Draft, FileRef } from '../../../core/draft/draft.ts';
import type { PdfText } from '../../../core/sources/trace.ts';
import { PdfReader } from '../pdf-reader.ts';
import type { RunSource } from './source.ts';

/** About ten thousand pages. Beyond it, the text that was used longest ago is dropped. */
const MAX_KEPT_CHARACTERS = 32_000_000;

const sizeOf = (text: PdfText): number =>
  'pages' in text ? text.pages.reduce((sum, { length }) => sum + length, 0) : 0;

type Options = Pick<RunSource, 'readAttachment'> & {
  /** Called once for a PDF that cannot be read. */
  onUnreadable(file: FileRef, error: string): void;
  /** No further PDF is read. */
  signal: AbortSignal;
};

/** Looks for the values of a run's answers in their inputs, one answer at a time. */
export class RunSearch {
  private readonly reader = new PdfReader();
  private readonly texts = new Map<string, PdfText>();
  private readonly reported = new Set<string>();
  private keptCharacters = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: Options) {}

  /** `draft` is that of the result's own row and variant. */
  search(draft: Draft, result: CaseResult): Promise<CaseSources | undefined> {
    const searched = this.queue
      .then(async () => {
        const answer = answerOf(draft, result);
        if (!answer) return undefined;
        const texts = new Map<string, PdfText>();
        for (const file of pdfsOf(draft)) texts.set(file.hash, await this.textOf(file));
        return traceCase({ draft, answer }, texts);
      })
      // An answer is paid for, and is printed whatever becomes of its search.
      .catch(({ message }: Error): CaseSources => ({ isSearched: false, reason: message }));
    this.queue = searched;
    return searched;
  }

  close(): void {
    this.reader.close();
  }

  private async textOf(file: FileRef): Promise<PdfText> {
    const text = this.texts.get(file.hash) ?? (await this.read(file));
    if (!this.texts.delete(file.hash)) this.keptCharacters += sizeOf(text);
    for (const [hash, oldest] of this.texts) {
      if (this.keptCharacters <= MAX_KEPT_CHARACTERS) break;
      this.texts.delete(hash);
      this.keptCharacters -= sizeOf(oldest);
    }
    this.texts.set(file.hash, text);
    return text;
  }

  private async read(file: FileRef): Promise<PdfText> {
    const { readAttachment, onUnreadable, signal } = this.options;
    signal.throwIfAborted();
    const base64 = await readAttachment(file.hash);
    const text = base64 === undefined ? { error: 'The file is gone.' } : await this.reader.read(base64, signal);
    signal.throwIfAborted();
    if ('error' in text && !this.reported.has(file.hash)) {
      this.reported.add(file.hash);
      onUnreadable(file, text.error);
    }
    return text;
  }
}

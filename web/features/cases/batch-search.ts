import { type Batch, type CaseResult, jobKey, variantDrafts } from '../../../core/cases/batch.ts';
import { inCaseOrder } from '../../../core/cases/scorer.ts';
import type { CaseSources, SourcesOf } from '../../../core/cases/source-figures.ts';
import { type AnsweredCase, answerOf, pdfsOf } from '../../../core/cases/sources.ts';
import { draftAsRead } from '../../../core/cases/turns.ts';
import type { PdfText } from '../../../core/sources/trace.ts';
import { messageOf } from '../../ui/notices.ts';

/** Where the work is done, and where the PDFs come from. */
export type Search = {
  trace(cases: AnsweredCase[], pdfTexts: ReadonlyMap<string, PdfText>): Promise<CaseSources[]>;
  pdfText(hash: string): Promise<PdfText>;
};

/** Few enough that handing them to a worker is a short task, and that few PDFs' texts are held at once. */
const STEP = { text: 50, pdf: 5 };
const REFRESH_MS = 400;

/** Looks for the values of one batch's answers in their inputs, each answer once, as the results come in. */
export class BatchSearch {
  private readonly byJob = new Map<string, { json?: string; sources: CaseSources }>();
  private readonly listeners = new Set<() => void>();
  private waiting: CaseResult[] = [];
  private working?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly variants;

  constructor(
    readonly batch: Pick<Batch, 'id' | 'draft'>,
    private readonly search: Search,
  ) {
    this.variants = variantDrafts(batch.draft);
  }

  /** A result that was run again is searched again, unless its answer is the same. */
  private readonly lookUp: SourcesOf = (result) => {
    const known = this.byJob.get(jobKey(result));
    return known?.json === result.json ? known?.sources : undefined;
  };

  /** A new function whenever more is known. */
  sourcesOf: SourcesOf = this.lookUp;

  /** The search pauses while nobody listens. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Searches those of the batch's results that are new. */
  cover(results: CaseResult[]): void {
    this.waiting = results.filter((result) => result.json !== undefined && !this.lookUp(result)).sort(inCaseOrder);
    if (this.waiting.length === 0) return;
    this.working ??= this.work().finally(() => {
      this.working = undefined;
      this.publish();
    });
  }

  /** Goes on to the end, also if the screen is left. */
  async finish(): Promise<void> {
    const unsubscribe = this.subscribe(() => {});
    await this.working;
    unsubscribe();
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sourcesOf = (result) => this.lookUp(result);
    for (const listener of this.listeners) listener();
  }

  private async work(): Promise<void> {
    while (this.waiting.length > 0 && this.listeners.size > 0) {
      await this.step();
      this.timer ??= setTimeout(() => this.publish(), REFRESH_MS);
    }
  }

  private async step(): Promise<void> {
    const taken: CaseResult[] = [];
    const cases: AnsweredCase[] = [];
    const texts = new Map<string, PdfText>();
    while (this.waiting.length > 0 && cases.length < (texts.size > 0 ? STEP.pdf : STEP.text)) {
      const result = this.waiting.shift() as CaseResult;
      const draft = draftAsRead(this.variants, result);
      const answer = answerOf(draft, result);
      if (!answer || this.lookUp(result) || taken.includes(result)) continue;
      taken.push(result);
      cases.push({ draft, answer });
      for (const { hash } of pdfsOf(draft))
        if (!texts.has(hash))
          texts.set(hash, await this.search.pdfText(hash).catch((error) => ({ error: messageOf(error) })));
    }
    const traced = await this.search
      .trace(cases, texts)
      .catch((error) => cases.map((): CaseSources => ({ isSearched: false, reason: messageOf(error) })));
    for (const [index, result] of taken.entries())
      this.byJob.set(jobKey(result), { json: result.json, sources: traced[index] as CaseSources });
  }
}

import type { Target } from '../api/endpoint.ts';
import { findModel } from '../api/models.ts';
import type { Draft } from '../draft/draft.ts';
import { costOfTurns, dollars, withoutCaching } from '../reply/cost.ts';
import { formatNumber } from '../wording.ts';
import { type CaseResult, variantDrafts } from './batch.ts';

/** Adds up what caching did to a batch's cost, from the API's counts. */
export class CacheSavings {
  /** In US dollars, and below zero where the writes cost more than the reads saved. */
  saved = 0;
  private read = 0;
  private written = 0;
  private hasCounts = false;
  private isPriced = true;
  private readonly variants: Draft[];

  constructor(
    private readonly draft: Draft,
    private readonly target: Target,
    private readonly options: { asJob?: boolean } = {},
  ) {
    this.variants = variantDrafts(draft);
  }

  add({ usage, variant, turns }: Pick<CaseResult, 'usage' | 'variant' | 'turns'>): void {
    if (!usage) return;
    const { model, location } = this.variants[variant] ?? this.draft;
    const call = { model, location, target: this.target, ...this.options };
    this.hasCounts = true;
    this.read += usage.cacheRead;
    this.written += usage.cacheWrite;
    this.isPriced &&= findModel(model) !== undefined || usage.cacheRead + usage.cacheWrite === 0;
    this.saved += (costOfTurns(withoutCaching(usage), turns, call) ?? 0) - (costOfTurns(usage, turns, call) ?? 0);
  }

  /** Undefined where caching was neither asked for nor used. */
  sentence(): string | undefined {
    const isSimulated = this.target === 'simulator';
    if (this.read + this.written === 0)
      return this.draft.cache && this.hasCounts
        ? `Caching was on, but ${isSimulated ? 'the simulator cached nothing' : 'nothing was cached'}. What the cases share may be under the model’s minimum.`
        : undefined;
    const counts = `${formatNumber(this.read)} ${isSimulated ? 'simulated ' : ''}tokens read, ${formatNumber(this.written)} written`;
    if (!this.isPriced) return `Caching: ${counts}. A model’s price is unknown, and so is the saving.`;
    const effect = this.saved >= 0 ? `saved ${dollars(this.saved)}` : `cost ${dollars(-this.saved)} extra`;
    return `Caching ${isSimulated ? 'would have ' : ''}${effect}: ${counts}.`;
  }
}

import type { Target } from '../api/endpoint.ts';
import { PDF_TYPE } from '../api/files.ts';
import { extraParameters } from '../draft/body.ts';
import type { Draft } from '../draft/draft.ts';
import { fillPlaceholders } from '../draft/placeholders.ts';
import { byteLength, LIMITS } from '../limits.ts';
import { type CaseResult, costOf } from './batch.ts';

/** On the high side of what input comes to in tokens. */
const HIGH = { textBytes: 2, formatPrompt: 1000, image: 5000, pdf: 10_000, pdfBytes: 10, context: 1_000_000 };
/** Requests are held in memory while they are under way, so large ones go fewer at a time. */
const MAX_BYTES_UNDER_WAY = 4 * LIMITS.requestBytes;

/** What is set aside for a call while it is under way. */
export type Reservation = { variant: number; dollars: number; bytes: number };

/** The most that a call is likely to cost: a high count of its input, and all the output that it is allowed. */
function ceilingOf(sent: Draft, target: Target): Omit<Reservation, 'variant'> {
  const filled = fillPlaceholders(sent);
  const { system, messages, tools, output, extra } = filled;
  const files = messages.flatMap((message) => message.files);
  const textBytes = byteLength(JSON.stringify([system, messages, tools, output.enabled && output.schema, extra]));
  const attached = files.map(({ mediaType, size }) =>
    mediaType === PDF_TYPE ? Math.max(size / HIGH.pdfBytes, HIGH.pdf) : HIGH.image,
  );
  const tokens = attached.reduce((sum, each) => sum + each, textBytes / HIGH.textBytes + HIGH.formatPrompt);
  const allowed = Number(extraParameters(filled).max_tokens) || sent.settings.max_tokens;
  const usage = { input: Math.min(tokens, HIGH.context), output: allowed, cacheRead: 0, cacheWrite: 0 };
  return { dollars: costOf(usage, sent, target), bytes: files.reduce((sum, { size }) => sum + size, textBytes) };
}

/** What a batch has spent, and what its calls under way may still cost. */
export class Budget {
  private spent: number;
  private readonly reserved = new Set<Reservation>();
  /** By variant, in case its calls cost more than their ceiling. */
  private readonly highest = new Map<number, number>();

  constructor(
    results: CaseResult[],
    private readonly target: Target,
  ) {
    this.spent = results.reduce((sum, { cost }) => sum + cost, 0);
  }

  /** Whether one more call would also have been made by a batch that makes one at a time, whatever the others cost. */
  hasRoom(spendingLimit: number): boolean {
    let dollars = this.spent;
    for (const each of this.reserved) dollars += Math.max(each.dollars, this.highest.get(each.variant) ?? 0);
    return dollars < spendingLimit && !this.isFullOfBytes;
  }

  get isFullOfBytes(): boolean {
    return [...this.reserved].reduce((sum, { bytes }) => sum + bytes, 0) >= MAX_BYTES_UNDER_WAY;
  }

  reserve(sent: Draft, variant: number): Reservation {
    const reservation = { variant, ...ceilingOf(sent, this.target) };
    this.reserved.add(reservation);
    return reservation;
  }

  settle(reservation: Reservation, price: number): void {
    const { variant } = reservation;
    this.reserved.delete(reservation);
    this.spent += price;
    this.highest.set(variant, Math.max(price, this.highest.get(variant) ?? 0));
  }
}

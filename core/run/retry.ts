import type { Diagnosis, Kind } from '../reply/diagnosis.ts';
import type { RawReply } from './run.ts';

export const MAX_RETRIES = 4;
/** A call that is told to wait for longer is not sent again. */
export const MAX_WAIT_MS = 300_000;
/** The backoff of Anthropic's SDK. */
const BACKOFF = { firstMs: 500, longestMs: 8000, jitter: 0.25 };
const TEMPORARY_KINDS: Kind[] = ['overloaded', 'unreachable', 'stream-broken', 'quota'];
const TEMPORARY_STATUSES = [408, 409];

type Failed = { reply: Pick<RawReply, 'status' | 'headers'>; diagnosis: Diagnosis };

/** The upstream asks for fewer calls, which says nothing about this one. */
export function isThrottled({ kind, cause }: Pick<Diagnosis, 'kind' | 'cause'>): boolean {
  if (kind === 'stream-broken') return cause === 'overloaded_error' || cause === 'rate_limit_error';
  return (kind === 'quota' && cause !== 'spend-limit') || (kind === 'overloaded' && cause !== 'server-error');
}

/** The wait that a reply asks for, if it names one that lies ahead. */
export function retryAfterMs({ headers: pairs }: Failed['reply']): number | undefined {
  const headers = new Map(pairs);
  const after = headers.get('retry-after') ?? '';
  return [
    Number(headers.get('retry-after-ms')),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ].find((ms) => ms > 0);
}

/** `attempt` starts at 0. */
export const backoffMs = (attempt: number): number =>
  Math.min(BACKOFF.firstMs * 2 ** attempt, BACKOFF.longestMs) * (1 - Math.random() * BACKOFF.jitter);

/** The SDK's rules, except that a spend cap or a billing problem is never retried. */
export function isRetryable({ reply: { status, headers }, diagnosis: { kind, cause } }: Failed): boolean {
  if (cause === 'spend-limit' || cause === 'billing') return false;
  const advice = status >= 400 ? new Map(headers).get('x-should-retry') : undefined;
  if (advice === 'true' || advice === 'false') return advice === 'true';
  return TEMPORARY_KINDS.includes(kind) || TEMPORARY_STATUSES.includes(status) || status >= 500;
}

/** The milliseconds to wait before sending a call again, or undefined if that would not help. `attempt` starts at 0. */
export function retryDelay(failed: Failed, attempt: number): number | undefined {
  if (!isRetryable(failed) || attempt >= MAX_RETRIES) return undefined;
  const delay = retryAfterMs(failed.reply) ?? backoffMs(attempt);
  return delay > MAX_WAIT_MS ? undefined : delay;
}

/** Ends early, without failing, when the signal aborts. */
export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', wake);
  });
}

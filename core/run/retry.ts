import type { Diagnosis, Kind } from '../reply/diagnosis.ts';
import type { RawReply } from './run.ts';

const MAX_RETRIES = 4;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 120_000;
const TEMPORARY: Kind[] = ['overloaded', 'unreachable', 'stream-broken', 'quota'];

type Failed = { reply: Pick<RawReply, 'headers'>; diagnosis: Diagnosis };

function retryAfterMs({ headers: pairs }: Failed['reply']): number {
  const headers = new Map(pairs);
  if (headers.has('retry-after-ms')) return Number(headers.get('retry-after-ms'));
  const after = headers.get('retry-after') ?? '';
  return /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
}

/**
 * The milliseconds to wait before sending a call again, or undefined if that would not help. `attempt` starts at 0.
 * Until the model `hasAnswered` once, an exceeded quota is most likely a quota of zero.
 */
export function retryDelay({ reply, diagnosis }: Failed, attempt: number, hasAnswered: boolean): number | undefined {
  const { kind, cause } = diagnosis;
  const isTemporary = TEMPORARY.includes(kind) && cause !== 'spend-limit' && (cause !== 'exceeded' || hasAnswered);
  if (!isTemporary || attempt >= MAX_RETRIES) return undefined;
  const asked = retryAfterMs(reply);
  const delay = Number.isNaN(asked) ? FIRST_WAIT_MS * 2 ** attempt * (1 + Math.random() / 4) : Math.max(asked, 0);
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

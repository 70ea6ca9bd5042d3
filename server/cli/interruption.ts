/** Whoever sends SIGTERM will soon kill the process, and what is finished must be printed before that. */
const GRACE_MS = 2000;

/** `signal` says to start no more calls, and `stopNow` not to wait for those under way either. */
export function watchForInterruption(onCtrlC: () => void): { signal: AbortSignal; stopNow: AbortSignal } {
  const controller = new AbortController();
  const now = new AbortController();
  process.on('SIGINT', () => {
    if (controller.signal.aborted) return now.abort();
    controller.abort();
    onCtrlC();
  });
  process.on('SIGTERM', () => {
    controller.abort();
    setTimeout(() => now.abort(), GRACE_MS).unref();
  });
  // With nobody to read the results, as after `| head`, further calls would be paid for in vain.
  process.stdout.on('error', () => controller.abort());
  return { signal: controller.signal, stopNow: now.signal };
}

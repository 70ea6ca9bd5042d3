/** Whoever sends SIGTERM will soon kill the process, and what is finished must be printed before that. */
const GRACE_MS = 2000;

/** `signal` says to start no more calls, and `givenUp` not to wait for those under way either. */
export function watchForInterruption(): { signal: AbortSignal; givenUp: Promise<void> } {
  const controller = new AbortController();
  const givenUp = new Promise<void>((giveUp) => {
    process.on('SIGINT', () => (controller.signal.aborted ? giveUp() : controller.abort()));
    process.on('SIGTERM', () => {
      controller.abort();
      setTimeout(giveUp, GRACE_MS).unref();
    });
  });
  // With nobody to read the results, as after `| head`, further calls would be paid for in vain.
  process.stdout.on('error', () => controller.abort());
  return { signal: controller.signal, givenUp };
}

/** Calls that were given up would keep the process alive. */
export function exitOnceWritten(code: number): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
}

import { EventEmitter, once } from 'node:events';
import type { FastifyInstance } from 'fastify';
import { log } from './log.ts';

/** Cloud Run kills an instance ten seconds after SIGTERM. */
const GRACE_MS = 8000;
const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** Call before listening. The function it returns stops listening, and gives replies under way time to finish. */
export function gracefulCloser(app: FastifyInstance, graceMs = GRACE_MS): () => Promise<void> {
  const events = new EventEmitter();
  let underWay = 0;
  app.addHook('onRequest', async (_request, { raw }) => {
    if (raw.closed) return;
    underWay++;
    raw.once('close', () => --underWay === 0 && events.emit('idle'));
  });

  return async () => {
    const closed = app.close();
    if (underWay > 0) {
      log('INFO', 'Stopping once the replies under way have finished', { underWay, graceMs });
      await once(events, 'idle', { signal: AbortSignal.timeout(graceMs) }).catch(() =>
        log('WARNING', 'Cutting off replies that did not finish in time', { underWay }),
      );
    }
    // A browser holds connections open that it may never use.
    app.server.closeAllConnections();
    await closed;
  };
}

export function closeOnSignals(app: FastifyInstance): void {
  const close = gracefulCloser(app);
  const stop = (): void => {
    // A second signal then ends the process at once.
    for (const signal of SIGNALS) process.off(signal, stop);
    setTimeout(() => process.exit(1), GRACE_MS + 1000);
    close().then(() => process.exit(0));
  };
  for (const signal of SIGNALS) process.on(signal, stop);
}

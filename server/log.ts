import type { FastifyReply, FastifyRequest } from 'fastify';
import { findModel } from '../core/api/models.ts';

/** One JSON object a line, with the field names that Cloud Logging reads. */
export function log(severity: 'INFO' | 'WARNING' | 'ERROR', message: string, fields: object = {}): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), severity, message, ...fields })}\n`);
}

/** Logs no text that the caller chose: the route's pattern replaces the URL, which may be a secret short link. */
export async function logRequest(request: FastifyRequest, { raw }: FastifyReply): Promise<void> {
  const route = request.routeOptions.url ?? '/*';
  if (route === '/healthz') return;
  const { ip } = request;
  const started = performance.now();
  // Sending a file already uses Node's limit of ten listeners, and its warning would put a non-JSON line in the log.
  raw.setMaxListeners(20);
  raw.once('close', () => {
    const status = raw.headersSent ? raw.statusCode : undefined;
    log(raw.statusCode >= 500 ? 'ERROR' : raw.statusCode >= 400 ? 'WARNING' : 'INFO', `${request.method} ${route}`, {
      status,
      ms: Math.round(performance.now() - started),
      user: request.identity?.user,
      ip,
      model: findModel(String((request.query as { model?: unknown }).model))?.id,
      aborted: !raw.writableFinished || undefined,
    });
  });
}

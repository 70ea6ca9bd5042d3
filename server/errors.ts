import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Failure } from './failure.ts';
import { log } from './log.ts';
import { requestTooLarge } from './upstreams/upstream.ts';

export function asFailure(error: FastifyError): Failure {
  if (error instanceof Failure) return error;
  if (error.name === 'AbortError') return new Failure('bad-request', 'The client left before the reply.');
  if (error.statusCode === 413) return requestTooLarge();
  if (error.statusCode && error.statusCode < 500) return new Failure('bad-request', 'The HTTP request is malformed.');
  // The message is left out, as it may quote a prompt or a token.
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length);
  log('ERROR', `Unexpected ${error.name}`, { code: error.code, stack: frames?.trim() });
  return new Failure('internal', "Formwork's server failed unexpectedly. Its log says where.");
}

export function sendFailure(error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
  const { status, headers, envelope } = asFailure(error);
  // Fastify would close the connection, and a client that is still uploading would then lose the message.
  reply.removeHeader('connection');
  reply.status(status).headers(headers).send(envelope);
}

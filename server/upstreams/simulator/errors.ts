import type { JsonObject } from '../../../core/json/value.ts';
import { idFor, type ParsedRequest } from './request.ts';

/** A reply that is not streamed. */
export type JsonReply = { status: number; body: unknown };

const PROJECT = 'simulated-project';
export const PROJECT_NUMBER = '123456789012';

export function modelResource({ location, model }: ParsedRequest): string {
  return `projects/${PROJECT}/locations/${location}/publishers/anthropic/models/${model}`;
}

export function anthropicError(request: ParsedRequest, status: number, type: string, message: string): JsonReply {
  return { status, body: { type: 'error', error: { type, message }, request_id: idFor(request, 'req') } };
}

export function invalidRequest(request: ParsedRequest, message: string): JsonReply {
  return anthropicError(request, 400, 'invalid_request_error', message);
}

const GOOGLE_STATUSES = {
  FAILED_PRECONDITION: 400,
  UNAUTHENTICATED: 401,
  PERMISSION_DENIED: 403,
  NOT_FOUND: 404,
  RESOURCE_EXHAUSTED: 429,
  CANCELLED: 499,
};

/** The streaming method wraps Google's errors in an array. */
export function googleError(
  { stream }: ParsedRequest,
  status: keyof typeof GOOGLE_STATUSES,
  message: string,
  details?: JsonObject[],
): JsonReply {
  const code = GOOGLE_STATUSES[status];
  const body = { error: { code, message, status, details } };
  return { status: code, body: stream ? [body] : body };
}

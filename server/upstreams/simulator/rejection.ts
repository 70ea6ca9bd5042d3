import { checkRequest } from '../../../core/rules/check-request.ts';
import { googleError, invalidRequest, type JsonReply } from './errors.ts';
import type { ParsedRequest } from './request.ts';

/** The API's error for an invalid request. Like the API, it names only the first problem. */
export function rejection(request: ParsedRequest): JsonReply | undefined {
  const { fields, model, location } = request;
  const finding = checkRequest(fields, { model, location }).find(({ severity }) => severity === 'error');
  if (!finding) return undefined;
  const message = finding.apiMessage ?? finding.message;
  return finding.rule === 'model-location'
    ? googleError(request, 'FAILED_PRECONDITION', message)
    : invalidRequest(request, message);
}

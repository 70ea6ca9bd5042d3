import { asObject, entriesOf, isDeeperThan, isObject, type Json, objectFrom } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { toFinding } from './finding.ts';
import { inspectRequest } from './inspect.ts';
import { REQUEST_DEPTH } from './read-text.ts';
import { requestShape } from './request/request-shape.ts';
import type { CallOptions } from './request-context.ts';
import type { Finding } from './rule.ts';
import { limit } from './text/limit.ts';

/** A body built in code often has members that are `undefined`, which are never sent. */
function asSent(value: Json): Json {
  if (Array.isArray(value)) return value.map(asSent);
  if (!isObject(value)) return value;
  const members = entriesOf(value).filter(([, member]) => member !== undefined);
  return objectFrom(members.map(([key, member]) => [key, asSent(member)]));
}

/** Everything in a request body, its schemas included, that the API would refuse or accept with unwanted results. */
export function checkRequest(body: unknown, where: CallOptions = {}): Finding[] {
  if (!isObject(body))
    return [toFinding({ rule: requestShape, details: { message: 'A request body must be a JSON object.' } })];
  if (isDeeperThan(body, REQUEST_DEPTH)) {
    const message = `The request nests more than ${LIMITS.schemaDepth} levels deep, which is the limit.`;
    return [toFinding({ rule: limit, details: { message } })];
  }
  return inspectRequest(asObject(asSent(body)), where).rawFindings.map((raw) => toFinding(raw));
}

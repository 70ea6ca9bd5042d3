import { findModel } from '../../../core/api/models.ts';
import { parseJson, syntaxProblem } from '../../../core/json/parse.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asObject, numberOf } from '../../../core/json/value.ts';
import { Failure } from '../../failure.ts';
import { countJson } from '../../load/json-scan.ts';
import type { Call, Upstream } from '../upstream.ts';
import { ERROR_SCENARIOS, isErrorScenario, ownFailure } from './error-scenarios.ts';
import { invalidRequest, type JsonReply } from './errors.ts';
import { type StreamEvent, toEvents } from './events.ts';
import { toMessage } from './message.ts';
import { rejection } from './rejection.ts';
import { countStrictProperties, idFor, type ParsedRequest, parseRequest } from './request.ts';
import { inputTokens, truncate } from './tokens.ts';
import { defaultTurn } from './turn.ts';
import { TURN_SCENARIOS } from './turn-scenarios.ts';
import { SampleTooLarge } from './values/sample.ts';

type SimulatedReply = JsonReply | StreamEvent[];

export type Method = keyof Upstream;
export type Simulation = Omit<Call, 'body' | 'signal'>;
/** Plain data, which can pass between threads. `content` is JSON text, or the events of a stream. */
export type Answer = { status: number; requestId: string; content: string | StreamEvent[] };

/** Each takes some hundreds of bytes once it is parsed and checked. */
const MAX_VALUES = 500_000;

const STREAM_ERROR = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };

function messageReply(request: ParsedRequest, { simulate: scenario, maxProperties }: Call): SimulatedReply {
  if (scenario && isErrorScenario(scenario)) return ERROR_SCENARIOS[scenario](request);
  const rejected = rejection(request);
  if (rejected) return rejected;
  if (maxProperties !== undefined && countStrictProperties(request) > maxProperties)
    return ERROR_SCENARIOS['too-complex'](request);

  const turn = scenario
    ? TURN_SCENARIOS[scenario](request)
    : truncate(defaultTurn(request), numberOf(request.fields.max_tokens) ?? Infinity, 'max_tokens');
  if (scenario === 'stream-broken') {
    const events = toEvents(request, turn);
    const lastDelta = events.findLastIndex(({ type }) => type === 'content_block_delta');
    return [...events.slice(0, Math.max(lastDelta + 1, 1)), STREAM_ERROR];
  }
  return request.stream ? toEvents(request, turn) : { status: 200, body: toMessage(request, turn) };
}

function countReply(request: ParsedRequest): SimulatedReply {
  // A count has no `max_tokens`, which the checker asks of every message.
  const fields = { max_tokens: findModel(request.model)?.maxOutput ?? 64_000, ...request.fields };
  return rejection({ ...request, fields }) ?? { status: 200, body: { input_tokens: inputTokens(request) } };
}

function errorReply(error: unknown): JsonReply {
  if (error instanceof Failure) return ownFailure(error);
  if (!(error instanceof SampleTooLarge)) throw error;
  return ownFailure(new Failure('too-large', 'Every value that this schema allows is too large to simulate.'));
}

function toAnswer(request: ParsedRequest, reply: SimulatedReply): Answer {
  const requestId = idFor(request, 'req');
  return Array.isArray(reply)
    ? { status: 200, requestId, content: reply }
    : { status: reply.status, requestId, content: stringify(reply.body) };
}

export function answer(method: Method, call: Call): Answer {
  if (countJson(call.body).values > MAX_VALUES) {
    const message = `The request has more than ${MAX_VALUES.toLocaleString('en')} JSON values, which is too many to simulate.`;
    return toAnswer(parseRequest({}, call), ownFailure(new Failure('too-large', message)));
  }
  const parsed = parseJson(call.body.toString());
  const problem = syntaxProblem(parsed);
  const request = parseRequest(problem ? {} : asObject(parsed.root?.value), call);
  if (problem)
    return toAnswer(request, invalidRequest(request, `The request body is not valid JSON: ${problem.message}`));
  try {
    return toAnswer(request, method === 'send' ? messageReply(request, call) : countReply(request));
  } catch (error) {
    return toAnswer(request, errorReply(error));
  }
}

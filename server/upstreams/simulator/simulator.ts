import { addAbortSignal, Readable } from 'node:stream';
import { findModel } from '../../../core/api/models.ts';
import { SIMULATED_HEADER } from '../../../core/api/protocol.ts';
import { parseJson, syntaxProblem } from '../../../core/json/parse.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asObject, numberOf } from '../../../core/json/value.ts';
import { Failure } from '../../failure.ts';
import type { Call, Reply, Upstream } from '../upstream.ts';
import { ERROR_SCENARIOS, isErrorScenario, ownFailure } from './error-scenarios.ts';
import { invalidRequest, type JsonReply } from './errors.ts';
import { paced, type StreamEvent, toEvents } from './events.ts';
import { toMessage } from './message.ts';
import { rejection } from './rejection.ts';
import { countStrictProperties, idFor, type ParsedRequest, parseRequest } from './request.ts';
import { inputTokens, truncate } from './tokens.ts';
import { defaultTurn } from './turn.ts';
import { TURN_SCENARIOS } from './turn-scenarios.ts';
import { SampleTooLarge } from './values/sample.ts';

type SimulatedReply = JsonReply | StreamEvent[];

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

function toReply(request: ParsedRequest, simulated: SimulatedReply, signal: AbortSignal | undefined): Reply {
  const [status, type, chunks] = Array.isArray(simulated)
    ? [200, 'text/event-stream; charset=utf-8', paced(simulated)]
    : [simulated.status, 'application/json', [stringify(simulated.body)]];
  const body = Readable.from(chunks, { objectMode: false });
  return {
    status,
    headers: { 'content-type': type, 'request-id': idFor(request, 'req'), [SIMULATED_HEADER]: 'true' },
    body: signal ? addAbortSignal(signal, body) : body,
  };
}

async function respond(call: Call, simulate: (request: ParsedRequest) => SimulatedReply): Promise<Reply> {
  call.signal?.throwIfAborted();
  const parsed = parseJson(call.body.toString());
  const problem = syntaxProblem(parsed);
  const request = parseRequest(problem ? {} : asObject(parsed.root?.value), call);
  const reply = (value: SimulatedReply): Reply => toReply(request, value, call.signal);
  if (problem) return reply(invalidRequest(request, `The request body is not valid JSON: ${problem.message}`));
  try {
    return reply(simulate(request));
  } catch (error) {
    return reply(errorReply(error));
  }
}

/** Stands in for Vertex AI, in its wire format. No model reads the prompt. */
export const simulator: Upstream = {
  send: (call) => respond(call, (request) => messageReply(request, call)),
  countTokens: (call) => respond(call, countReply),
};

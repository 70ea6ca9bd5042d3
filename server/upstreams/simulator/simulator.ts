import { addAbortSignal, Readable } from 'node:stream';
import { findModel } from '../../../core/api/models.ts';
import { SIMULATED_HEADER } from '../../../core/api/protocol.ts';
import { parseJson, syntaxProblem } from '../../../core/json/parse.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asObject, numberOf } from '../../../core/json/value.ts';
import { Failure } from '../../failure.ts';
import type { Call, Reply, Upstream } from '../upstream.ts';
import { type Document, invalidRequest } from './errors.ts';
import { paced, type StreamEvent, toEvents } from './events.ts';
import { toMessage } from './message.ts';
import { refusal } from './refusal.ts';
import { idFor, readScene, type Scene, strictProperties } from './scene.ts';
import { isErrorOutcome, ownFailure, STAGED_ERRORS } from './staged-errors.ts';
import { STAGED_TURNS } from './staged-turns.ts';
import { cutAt, inputTokens } from './tokens.ts';
import { naturalTurn } from './turn.ts';
import { SampleTooLarge } from './values/sample.ts';

type Answer = Document | StreamEvent[];

const STREAM_ERROR = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };

function answerMessage(scene: Scene, { simulate: scenario, ceiling }: Call): Answer {
  if (scenario && isErrorOutcome(scenario)) return STAGED_ERRORS[scenario](scene);
  const refused = refusal(scene);
  if (refused) return refused;
  if (ceiling !== undefined && strictProperties(scene) > ceiling) return STAGED_ERRORS['too-complex'](scene);

  const turn = scenario
    ? STAGED_TURNS[scenario](scene)
    : cutAt(naturalTurn(scene), numberOf(scene.fields.max_tokens) ?? Infinity, 'max_tokens');
  if (scenario === 'stream-broken') {
    const events = toEvents(scene, turn);
    const lastDelta = events.findLastIndex(({ type }) => type === 'content_block_delta');
    return [...events.slice(0, Math.max(lastDelta + 1, 1)), STREAM_ERROR];
  }
  return scene.stream ? toEvents(scene, turn) : { status: 200, body: toMessage(scene, turn) };
}

function answerCount(scene: Scene): Answer {
  // A count has no `max_tokens`, which the checker asks of every message.
  const fields = { max_tokens: findModel(scene.model)?.maxOutput ?? 64_000, ...scene.fields };
  return refusal({ ...scene, fields }) ?? { status: 200, body: { input_tokens: inputTokens(scene) } };
}

function explained(error: unknown): Document {
  if (error instanceof Failure) return ownFailure(error);
  if (!(error instanceof SampleTooLarge)) throw error;
  return ownFailure(new Failure('too-large', 'Every value that this schema allows is too large to simulate.'));
}

function toReply(scene: Scene, answer: Answer, signal: AbortSignal | undefined): Reply {
  const [status, type, chunks] = Array.isArray(answer)
    ? [200, 'text/event-stream; charset=utf-8', paced(answer)]
    : [answer.status, 'application/json', [stringify(answer.body)]];
  const body = Readable.from(chunks, { objectMode: false });
  return {
    status,
    headers: { 'content-type': type, 'request-id': idFor(scene, 'req'), [SIMULATED_HEADER]: 'true' },
    body: signal ? addAbortSignal(signal, body) : body,
  };
}

async function respond(call: Call, answer: (scene: Scene) => Answer): Promise<Reply> {
  call.signal?.throwIfAborted();
  const parsed = parseJson(call.body.toString());
  const problem = syntaxProblem(parsed);
  const scene = readScene(problem ? {} : asObject(parsed.root?.value), call);
  const reply = (value: Answer): Reply => toReply(scene, value, call.signal);
  if (problem) return reply(invalidRequest(scene, `The request body is not valid JSON: ${problem.message}`));
  try {
    return reply(answer(scene));
  } catch (error) {
    return reply(explained(error));
  }
}

/** Stands in for Vertex AI, in its wire format. No model reads the prompt. */
export const simulator: Upstream = {
  send: (call) => respond(call, (scene) => answerMessage(scene, call)),
  countTokens: (call) => respond(call, answerCount),
};

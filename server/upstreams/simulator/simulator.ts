import { addAbortSignal, Readable } from 'node:stream';
import { SIMULATED_HEADER } from '../../../core/api/protocol.ts';
import { copyOf } from '../../load/bytes.ts';
import { inTurn, withThread } from '../../load/heavy-work.ts';
import { SMALL_BYTES } from '../../load/sizes.ts';
import type { Call, Reply, Upstream } from '../upstream.ts';
import { type Answer, answer, type Method } from './answer.ts';
import { paced } from './events.ts';

function answerOnThread(
  method: Method,
  { body, signal, model, location, betas, simulate, maxProperties }: Call,
): Promise<Answer> {
  const call = { model, location, betas, simulate, maxProperties };
  // The thread gets a copy, as the caller may send the body again.
  return inTurn(body.length, signal, () =>
    withThread(body.length, (thread) => thread.run('simulate', copyOf(body), method, call)),
  );
}

async function respond(method: Method, call: Call): Promise<Reply> {
  const { signal } = call;
  signal?.throwIfAborted();
  const { status, requestId, content } =
    call.body.length > SMALL_BYTES ? await answerOnThread(method, call) : answer(method, call);
  signal?.throwIfAborted();
  const [type, chunks] = Array.isArray(content)
    ? ['text/event-stream; charset=utf-8', paced(content)]
    : ['application/json', [content]];
  const body = Readable.from(chunks, { objectMode: false });
  return {
    status,
    headers: { 'content-type': type, 'request-id': requestId, [SIMULATED_HEADER]: 'true' },
    body: signal ? addAbortSignal(signal, body) : body,
  };
}

/** Stands in for Vertex AI, in its wire format. No model reads the prompt. */
export const simulator: Upstream = {
  send: (call) => respond('send', call),
  countTokens: (call) => respond('countTokens', call),
};

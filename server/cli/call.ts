import { receive } from '../../core/run/receive.ts';
import type { RawReply } from '../../core/run/run.ts';
import { Failure } from '../failure.ts';
import type { Call, Upstream } from '../upstreams/upstream.ts';

/** A call as the page would see it through the server, Formwork's own failures included. */
export function callUpstream(upstream: Upstream, request: string, call: Omit<Call, 'body'>): Promise<RawReply> {
  return receive(
    async () => {
      try {
        const { status, headers, body } = await upstream.send({ ...call, body: Buffer.from(request) });
        return { status, headers: Object.entries(headers), body };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        return { status: error.status, headers: [], body: [Buffer.from(JSON.stringify(error.envelope))] };
      }
    },
    { signal: call.signal },
  );
}

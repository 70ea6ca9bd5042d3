import { pipeline } from 'node:stream/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { BETA_HEADER, betasIn, betasProblem } from '../../core/api/betas.ts';
import { CHANNEL_HEADER } from '../../core/api/channel.ts';
import { TARGETS } from '../../core/api/endpoint.ts';
import { SCENARIOS, type Scenario } from '../../core/api/scenarios.ts';
import { LIMITS } from '../../core/limits.ts';
import { Failure } from '../failure.ts';
import { keepShare, takeRawBodies } from '../load/admission.ts';
import { closeSignal } from '../load/connection.ts';
import type { Call, Reply, Upstream } from '../upstreams/upstream.ts';
import type { Upstreams } from '../upstreams/upstreams.ts';
import { channelRoutes } from './relay-channels.ts';

const scenarios = Object.keys(SCENARIOS) as Scenario[];
const CEILING_ERROR = '`ceiling` must be a whole number.';
const wantsSimulator = ({ simulate, maxProperties }: Pick<Call, 'simulate' | 'maxProperties'>): boolean =>
  simulate !== undefined || maxProperties !== undefined;
const Query = z
  .object({
    model: z.string('The query needs one `model`.'),
    location: z.string('The query needs one `location`.'),
    target: z.enum(TARGETS, `\`target\` must be one of ${TARGETS.join(', ')}.`).optional(),
    simulate: z.enum(scenarios, `\`simulate\` must be one of ${scenarios.join(', ')}.`).optional(),
    ceiling: z
      .string(CEILING_ERROR)
      .regex(/^\d{1,9}$/, CEILING_ERROR)
      .transform(Number)
      .optional(),
  })
  .transform(({ ceiling, ...query }) => ({ ...query, maxProperties: ceiling }))
  .refine(
    ({ target = 'simulator', ...call }) => !wantsSimulator(call) || target === 'simulator',
    '`simulate` works only with the simulator as the target, and so does `ceiling`.',
  );

/** The routes that pass a body to an upstream and its reply back, both byte for byte. */
export async function relayRoutes(api: FastifyInstance, { upstreams }: { upstreams: Upstreams }): Promise<void> {
  takeRawBodies(api, LIMITS.requestBytes);
  const channelFor = channelRoutes(api);

  async function relay(method: keyof Upstream, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const query = Query.safeParse(request.query);
    if (!query.success) throw new Failure('bad-request', query.error.issues.map(({ message }) => message).join(' '));
    const { target, ...call } = query.data;
    const betas = betasIn(request.headers[BETA_HEADER]);
    const problem = betasProblem(betas);
    if (problem) throw new Failure('bad-request', `The \`${BETA_HEADER}\` header cannot be sent. ${problem}`);
    const upstream = upstreams.get(wantsSimulator(call) ? 'simulator' : target);

    const body = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
    const send = (signal: AbortSignal): Promise<Reply> => upstream[method]({ ...call, betas, body, signal });

    const carry = channelFor(request);
    if (carry) {
      const release = keepShare(request);
      reply
        .hijack()
        .raw.writeHead(202, { [CHANNEL_HEADER]: request.headers[CHANNEL_HEADER], 'content-length': 0 })
        .end();
      return carry(send).finally(release);
    }

    const clientLeft = closeSignal(reply.raw);
    const response = await send(clientLeft).catch((error: unknown) => {
      if (!clientLeft.aborted) throw error;
    });

    reply.hijack();
    if (!response) return;
    reply.raw.writeHead(response.status, response.headers).flushHeaders();
    // If either side disconnects, the pipeline closes the other, so there is nobody to report the error to.
    await pipeline(response.body, reply.raw).catch(() => {});
  }

  api.post('/run', (request, reply) => relay('send', request, reply));
  api.post('/count-tokens', (request, reply) => relay('countTokens', request, reply));
}

import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Failure } from '../failure.ts';

/** A batch that goes faster is only slowed, as its runner waits for as long as `retry-after` says. */
export const REQUESTS_A_MINUTE = 2500;
export const GUESSES_A_MINUTE = 60;

export type RateLimit = {
  /** Counts the request, and throws a `Failure` once there are too many. */
  take(request: FastifyRequest): Promise<void>;
  /** Throws likewise, without counting. */
  check(request: FastifyRequest): Promise<void>;
};

/** Counts are kept in memory, so each server instance has its own. */
export async function createLimits(app: FastifyInstance): Promise<{ requests: RateLimit; guesses: RateLimit }> {
  await app.register(rateLimit, { global: false, timeWindow: 60_000 });

  function limit(what: string, options: Parameters<FastifyInstance['createRateLimit']>[0]): RateLimit {
    const count = app.createRateLimit(options);
    async function apply(request: FastifyRequest, increment: boolean): Promise<void> {
      const state = await count(request, { increment });
      if (state.isAllowed || !state.isExceeded) return;
      const message = `The limit is ${state.max} ${what} a minute. Try again in ${state.ttlInSeconds} s.`;
      throw new Failure('rate-limited', message, { 'retry-after': String(state.ttlInSeconds) });
    }
    return { take: (request) => apply(request, true), check: (request) => apply(request, false) };
  }

  return {
    // Calls to a model are counted apart, so that a batch at the limit does not lock its user out of the page.
    requests: limit('requests', {
      max: REQUESTS_A_MINUTE,
      keyGenerator: ({ identity, routeOptions }) => `${routeOptions.url === '/api/run'} ${identity?.user}`,
    }),
    guesses: limit('wrong tokens', { max: GUESSES_A_MINUTE }),
  };
}

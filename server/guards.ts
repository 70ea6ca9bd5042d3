import type { FastifyHelmetOptions } from '@fastify/helmet';
import type { FastifyRequest } from 'fastify';
import { Failure } from './failure.ts';
import { isLoopback } from './loopback.ts';

export const SECURITY_HEADERS: FastifyHelmetOptions = {
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      scriptSrc: ["'self'"],
      // Monaco writes inline styles.
      styleSrc: ["'self'", "'unsafe-inline'"],
      workerSrc: ["'self'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      fontSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  xFrameOptions: { action: 'deny' },
  strictTransportSecurity: false,
};

/**
 * The Host check stops DNS rebinding, and the Origin check other sites, those on other loopback ports included.
 * The port in Host is free, so that a forwarded port works.
 */
export async function refuseForeignOrigin({ headers: { host = '', origin } }: FastifyRequest): Promise<void> {
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    throw new Failure('forbidden', 'Formwork answers only at a loopback address, such as localhost.');
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new Failure('forbidden', 'Formwork does not answer pages of another origin.');
  }
}

/** Catches requests that carry no Origin. For the API only, as other sites may link to the page. */
export async function refuseOtherSites({ headers }: FastifyRequest): Promise<void> {
  const site = headers['sec-fetch-site'] ?? 'none';
  if (site !== 'same-origin' && site !== 'none') {
    throw new Failure('forbidden', "Formwork's API does not answer other sites.");
  }
}

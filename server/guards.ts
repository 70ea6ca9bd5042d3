import type { FastifyHelmetOptions } from '@fastify/helmet';
import type { FastifyRequest } from 'fastify';
import { isLoopback } from '../core/loopback.ts';
import { Failure } from './failure.ts';
import type { Settings } from './settings.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a platform's probe, which calls an instance by its own address. */
    anyHost?: boolean;
  }
}

export const SECURITY_HEADERS: FastifyHelmetOptions = {
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      scriptSrc: ["'self'"],
      // Monaco writes inline styles.
      styleSrc: ["'self'", "'unsafe-inline'"],
      workerSrc: ["'self'", 'blob:'],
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
 * The Host check stops DNS rebinding, and the Origin check stops other sites, even on another loopback port.
 * A loopback Host may have any port, so that a forwarded port works.
 */
export function originGuard({
  host: listensOn,
  access,
  publicUrl,
}: Settings): (request: FastifyRequest) => Promise<void> {
  const hosted = access && publicUrl ? new URL(publicUrl) : undefined;
  // With no public URL the host name is unknown. DNS rebinding is then harmless: it gets no cookie or IAP header.
  const acceptsAnyHost = !isLoopback(listensOn) && !hosted;

  return async ({ headers: { host = '', origin }, routeOptions }) => {
    if (routeOptions.config.anyHost) return;
    if (!acceptsAnyHost && host.toLowerCase() !== hosted?.host && !isLoopback(host.replace(/:\d+$/, ''))) {
      throw new Failure(
        'forbidden',
        hosted
          ? `Formwork answers only at ${hosted.origin}.`
          : 'Formwork answers only at a loopback address, such as localhost. Any other needs FORMWORK_PUBLIC_URL and access control.',
      );
    }
    const own = [
      host === hosted?.host ? undefined : `http://${host}`,
      acceptsAnyHost ? `https://${host}` : hosted?.origin,
    ];
    if (origin !== undefined && !own.includes(origin)) {
      throw new Failure('forbidden', 'Formwork does not answer pages of another origin.');
    }
  };
}

/** The origin in the user's browser. The Origin header is already checked, and says https even behind a proxy. */
export function visibleOrigin({ headers }: FastifyRequest, publicUrl: string | undefined): string {
  return publicUrl ?? headers.origin ?? `http://${headers.host}`;
}

/** Catches requests that carry no Origin. For the API only, as other sites may link to the page. */
export async function refuseOtherSites({ headers }: FastifyRequest): Promise<void> {
  const site = headers['sec-fetch-site'] ?? 'none';
  if (site !== 'same-origin' && site !== 'none') {
    throw new Failure('forbidden', "Formwork's API does not answer other sites.");
  }
}

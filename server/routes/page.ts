import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Failure } from '../failure.ts';

const VIEWER_ROUTE = /^\/(?:s\/[^/?]+|view)\/?(?:\?|$)/;

/** A missing file or API route must fail, not answer with the page. */
export function isPageRoute({ method, url }: FastifyRequest): boolean {
  const [path = ''] = url.split('?');
  return (method === 'GET' || method === 'HEAD') && !/^\/(?:api|assets)(?:\/|$)|\./.test(path);
}

export async function pageRoutes(app: FastifyInstance, { webRoot }: { webRoot: string }): Promise<void> {
  const hashedAssets = join(webRoot, 'assets', sep);
  await app.register(fastifyStatic, {
    root: webRoot,
    preCompressed: true,
    setHeaders: (reply, path) => {
      reply.header('cache-control', path.startsWith(hashedAssets) ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
  app.setNotFoundHandler(async (request, reply) => {
    if (!isPageRoute(request)) throw new Failure('not-found', 'There is nothing at this address.');
    return reply.sendFile(VIEWER_ROUTE.test(request.url) ? 'view.html' : 'index.html');
  });
}

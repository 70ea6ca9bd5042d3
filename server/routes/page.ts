import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Failure } from '../failure.ts';

/** Snapshots and presentations have light pages of their own. */
function pageFor(url: string): string {
  if (/^\/(?:s\/[^/?]+|view)\/?(?:\?|$)/.test(url)) return 'view.html';
  return /^\/present(?:\?|$)/.test(url) ? 'present.html' : 'index.html';
}

/** A worker obeys the policy of its own response, so only the one that runs Zod's sandbox may compile WebAssembly. */
const IMPORT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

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
      if (path.startsWith(join(hashedAssets, 'import.worker-'))) reply.header('content-security-policy', IMPORT_POLICY);
    },
  });
  app.setNotFoundHandler(async (request, reply) => {
    if (!isPageRoute(request)) throw new Failure('not-found', 'There is nothing at this address.');
    return reply.sendFile(pageFor(request.url));
  });
}

import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { PDFJS_FOLDER } from '../../core/pdf/read.ts';
import { WASM_WORKER_FOLDER } from '../assets.ts';
import { Failure } from '../failure.ts';

/** Shared snapshots open in the viewer, which is a smaller page than the editor. */
const VIEWER_URL = /^\/(?:s\/[^/?]+|view)\/?(?:\?|$)/;

/**
 * Zod's sandbox and pdf.js's image decoders need WebAssembly. A worker takes its policy from its own response, so the
 * page's stays strict.
 */
const WASM_WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

/** A missing file or API route must fail, not answer with the page. */
export function isPageRoute({ method, url }: FastifyRequest): boolean {
  const [path = ''] = url.split('?');
  return (method === 'GET' || method === 'HEAD') && !/^\/(?:api|assets)(?:\/|$)|\./.test(path);
}

export async function pageRoutes(app: FastifyInstance, { webRoot }: { webRoot: string }): Promise<void> {
  const hashedAssets = join(webRoot, 'assets', sep);
  const wasmWorkers = [join(webRoot, WASM_WORKER_FOLDER, sep), join(webRoot, PDFJS_FOLDER, 'pdf.worker.js')];
  await app.register(fastifyStatic, {
    root: webRoot,
    preCompressed: true,
    setHeaders: (reply, path) => {
      reply.header('cache-control', path.startsWith(hashedAssets) ? 'public, max-age=31536000, immutable' : 'no-cache');
      if (wasmWorkers.some((worker) => path.startsWith(worker)))
        reply.header('content-security-policy', WASM_WORKER_POLICY);
    },
  });
  app.setNotFoundHandler(async (request, reply) => {
    if (!isPageRoute(request)) throw new Failure('not-found', 'There is nothing at this address.');
    return reply.sendFile(VIEWER_URL.test(request.url) ? 'view.html' : 'index.html');
  });
}

import helmet from '@fastify/helmet';
import { type FastifyInstance, fastify } from 'fastify';
import { sendFailure } from './errors.ts';
import { refuseForeignOrigin, refuseOtherSites, SECURITY_HEADERS } from './guards.ts';
import { configRoute } from './routes/config.ts';
import { pageRoutes } from './routes/page.ts';
import { relayRoutes } from './routes/relay.ts';
import type { Settings } from './settings.ts';
import { createUpstreams } from './upstreams/upstreams.ts';

export async function createApp(settings: Settings, webRoot: string): Promise<FastifyInstance> {
  const upstreams = createUpstreams(settings);
  const app = fastify({ frameworkErrors: sendFailure });
  app.setErrorHandler(sendFailure);
  await app.register(helmet, SECURITY_HEADERS);
  app.addHook('onRequest', refuseForeignOrigin);

  app.get('/healthz', async () => ({ status: 'ok' }));
  app.register(
    async (api) => {
      api.addHook('onRequest', refuseOtherSites);
      api.addHook('onRequest', async (_request, reply) => void reply.raw.setHeader('cache-control', 'no-store'));
      api.register(configRoute, { settings, upstreams });
      api.register(relayRoutes, { upstreams });
    },
    { prefix: '/api' },
  );
  app.register(pageRoutes, { webRoot });
  return app;
}

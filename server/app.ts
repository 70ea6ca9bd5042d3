import helmet from '@fastify/helmet';
import { type FastifyInstance, fastify } from 'fastify';
import { type AccessOptions, controlAccess, refuseViewers } from './access/access.ts';
import { sendFailure } from './errors.ts';
import type { ServedFolder } from './folder/folder.ts';
import { originGuard, refuseOtherSites, SECURITY_HEADERS } from './guards.ts';
import { admitBodies } from './load/admission.ts';
import { logRequest } from './log.ts';
import { configRoute } from './routes/config.ts';
import { folderRoutes } from './routes/folder.ts';
import { pageRoutes } from './routes/page.ts';
import { relayRoutes } from './routes/relay.ts';
import { snapshotRoutes } from './routes/snapshots.ts';
import type { Settings } from './settings.ts';
import { SnapshotStore } from './store/store.ts';
import { createUpstreams } from './upstreams/upstreams.ts';

export async function createApp(
  settings: Settings,
  webRoot: string,
  { folder, ...options }: AccessOptions & { folder?: ServedFolder } = {},
): Promise<FastifyInstance> {
  const upstreams = createUpstreams(settings);
  const store = new SnapshotStore(settings.store);
  // Formwork does not serve TLS, so an HTTPS address means a proxy in front. Only that proxy's headers are trusted.
  const isProxied = settings.publicUrl?.startsWith('https:') ?? false;
  const app = fastify({
    frameworkErrors: sendFailure,
    trustProxy: (_address, hop) => isProxied && hop === 0,
    return503OnClosing: false,
  });
  app.setErrorHandler(sendFailure);
  app.addHook('onClose', () => store.close());
  await app.register(helmet, SECURITY_HEADERS);
  if (settings.access) app.addHook('onRequest', logRequest);
  app.addHook('onRequest', originGuard(settings));
  await controlAccess(app, settings, options);

  app.get('/healthz', { config: { allow: 'anyone', anyHost: true } }, async () => {
    // A wrong database address should fail the deployment, not someone's first link.
    if ('databaseUrl' in settings.store) await store.open();
    return { status: 'ok' };
  });
  app.register(
    async (api) => {
      api.addHook('onRequest', refuseOtherSites);
      api.addHook('onRequest', refuseViewers);
      api.addHook('onRequest', async (_request, reply) => void reply.raw.setHeader('cache-control', 'no-store'));
      api.addHook('preParsing', admitBodies());
      api.register(configRoute, { settings, upstreams, folder });
      if (folder) api.register(folderRoutes, { folder, prefix: '/folders/:id' });
      api.register(relayRoutes, { upstreams });
      api.register(snapshotRoutes, { settings, store });
    },
    { prefix: '/api' },
  );
  app.register(pageRoutes, { webRoot });
  return app;
}

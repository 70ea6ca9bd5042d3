import type { FastifyInstance } from 'fastify';
import type { ServerConfig } from '../../core/api/protocol.ts';
import type { Settings } from '../settings.ts';
import type { Upstreams } from '../upstreams/upstreams.ts';

type Options = { settings: Settings; upstreams: Upstreams; folder?: ServerConfig['folder'] };

export async function configRoute(api: FastifyInstance, { settings, upstreams, folder }: Options): Promise<void> {
  const { access, publicUrl, models, vertex, claude } = settings;
  const forViewers: ServerConfig = {
    targets: [],
    canRun: false,
    access: access ? (access.iapAudience ? 'iap' : 'token') : 'none',
    publicUrl,
  };
  const config: ServerConfig = {
    ...forViewers,
    targets: upstreams.targets,
    canRun: true,
    project: vertex?.project,
    vertexOrigin: vertex?.origin,
    claudeOrigin: claude?.origin,
    models,
    folder: folder && { id: folder.id, name: folder.name },
  };
  api.get('/config', { config: { allow: 'viewers' } }, async ({ identity }) =>
    identity?.canRun ? config : forViewers,
  );
}

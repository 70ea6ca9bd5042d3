import type { FastifyInstance } from 'fastify';
import type { ServerConfig } from '../../core/protocol.ts';
import type { Settings } from '../settings.ts';
import type { Upstreams } from '../upstreams/upstreams.ts';

type Options = { settings: Settings; upstreams: Upstreams };

export async function configRoute(api: FastifyInstance, { settings, upstreams }: Options): Promise<void> {
  const config: ServerConfig = {
    targets: upstreams.targets,
    project: settings.vertex?.project,
    vertexOrigin: settings.vertex?.origin,
    claudeOrigin: settings.claude?.origin,
  };
  api.get('/config', async () => config);
}

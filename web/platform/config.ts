import { QueryClient, queryOptions, useQuery } from '@tanstack/react-query';
import type { Target } from '../../core/api/endpoint.ts';
import { findModel, MODELS } from '../../core/api/models.ts';
import type { ServerConfig } from '../../core/api/protocol.ts';
import { earlyConfig } from './early-config.ts';
import { succeeded } from './server.ts';

/** The server is often on this machine, so the browser's idea of being offline says nothing about it. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

export const configQuery = queryOptions({
  queryKey: ['config'],
  staleTime: 2000,
  queryFn: async (): Promise<ServerConfig> => (await succeeded(earlyConfig.take())).json(),
});

export const useConfig = (): ServerConfig | undefined => useQuery(configQuery).data;

/** The user's choice while the server offers it, and else the server's default. */
export function targetOf(config: ServerConfig | undefined, chosen: Target | undefined): Target | undefined {
  return chosen && config?.targets.includes(chosen) ? chosen : config?.targets[0];
}

/** The ids of the models that this server may call, in the catalog's spelling where it has them. */
export const useModelIds = (): string[] =>
  useConfig()?.models?.map((id) => findModel(id)?.id ?? id) ?? MODELS.map(({ id }) => id);

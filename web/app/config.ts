import { QueryClient, queryOptions, useQuery } from '@tanstack/react-query';
import type { ServerConfig } from '../../core/protocol.ts';
import type { Target } from '../../core/request/endpoint.ts';
import { failureOf } from '../share/address.ts';
import { earlyConfig } from './early-config.ts';

/** The server is often on this machine, so the browser's idea of being offline says nothing about it. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

export const SERVER_GONE = 'Formwork’s server does not answer. Check that it is still running.';

export const configQuery = queryOptions({
  queryKey: ['config'],
  staleTime: 2000,
  queryFn: async (): Promise<ServerConfig> => {
    const response = await earlyConfig.take().catch(() => Promise.reject(new Error(SERVER_GONE)));
    if (!response.ok) throw new Error(await failureOf(response));
    return response.json();
  },
});

export const useConfig = (): ServerConfig | undefined => useQuery(configQuery).data;

/** The user's choice while the server offers it, and else the server's default. */
export function targetOf(config: ServerConfig | undefined, chosen: Target | undefined): Target | undefined {
  return chosen && config?.targets.includes(chosen) ? chosen : config?.targets[0];
}

import { fetchServer } from './server.ts';

let pending: Promise<Response> | undefined;

/** The request for the server's configuration, which can be started before there is a query to want it. */
export const earlyConfig = {
  start(): void {
    pending = fetchServer('/api/config');
    pending.catch(() => {});
  },
  take(): Promise<Response> {
    const response = pending ?? fetchServer('/api/config');
    pending = undefined;
    return response;
  },
};

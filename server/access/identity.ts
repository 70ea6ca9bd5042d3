/** `user` is what rate limits count by and logs show. It holds no secret. */
export type Identity = { user: string; canRun: boolean };

declare module 'fastify' {
  interface FastifyRequest {
    identity: Identity | undefined;
  }
  interface FastifyContextConfig {
    /** Without it a route needs an identity, and under /api one that may run. */
    allow?: 'anyone' | 'viewers';
  }
}

import type { FastifyInstance, FastifyRequest } from 'fastify';
import { SIGN_OUT_PATH } from '../../core/api/protocol.ts';
import { Failure } from '../failure.ts';
import { refuseOtherSites, visibleOrigin } from '../guards.ts';
import { isPageRoute } from '../routes/page.ts';
import type { Settings } from '../settings.ts';
import type { Identity } from './identity.ts';
import { SIGN_IN_PATH, sendSignInPage } from './sign-in-page.ts';
import { endedSession, Token } from './tokens.ts';

/** An argument and not a setting, so that no deployment can come to trust other keys than Google's. */
export type AccessOptions = { iapKeysUrl?: string };

const LOCAL_USER: Identity = { user: 'local', canRun: true };
const CHALLENGE = { 'www-authenticate': 'Bearer realm="Formwork"' };

/** Gives every request its identity, and refuses one that has none unless the route allows anyone. */
export async function controlAccess(
  app: FastifyInstance,
  { access, publicUrl }: Settings,
  { iapKeysUrl }: AccessOptions,
): Promise<void> {
  app.decorateRequest('identity');
  if (!access) {
    app.addHook('onRequest', async (request) => {
      request.identity = LOCAL_USER;
    });
    return;
  }

  const { iapAudience, accessToken, viewToken } = access;
  const { requests, guesses } = await (await import('./rate-limits.ts')).createLimits(app);
  const iap = iapAudience ? new (await import('./iap.ts')).IapVerifier(iapAudience, iapKeysUrl) : undefined;
  const tokens = [
    ...(accessToken ? [new Token(accessToken, 'member')] : []),
    ...(viewToken ? [new Token(viewToken, 'viewer')] : []),
  ];

  /** Only wrong tokens count. Past the limit the right one is refused too, or guessing could go on. */
  async function findToken(request: FastifyRequest, given: string): Promise<Token | undefined> {
    const token = tokens.find((candidate) => candidate.matches(given));
    await (token ? guesses.check(request) : guesses.take(request));
    return token;
  }

  async function identify(request: FastifyRequest): Promise<Identity | undefined> {
    const { 'x-goog-iap-jwt-assertion': assertion, authorization = '', cookie = '' } = request.headers;
    if (iap && assertion) return iap.identify(String(assertion));
    const bearer = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!bearer) return tokens.map((token) => token.readSession(cookie)).find(Boolean);
    return (await findToken(request, bearer))?.identity(request.ip);
  }

  app.addHook('onRequest', async (request, reply) => {
    if (request.routeOptions.config.allow === 'anyone') return;
    request.identity = await identify(request);
    if (request.identity) return requests.take(request);
    if (tokens.length === 0) throw new Failure('sign-in', 'Open Formwork through Identity-Aware Proxy.');
    if (isPageRoute(request) && !request.routeOptions.url?.startsWith('/api/'))
      return sendSignInPage(reply.status(401).headers(CHALLENGE));
    throw new Failure(
      'sign-in',
      'Sign in first. A program sends the access token as `Authorization: Bearer`.',
      CHALLENGE,
    );
  });

  const config = { allow: 'anyone' } as const;
  const isSecure = (request: FastifyRequest): boolean => visibleOrigin(request, publicUrl).startsWith('https:');
  // Open to anyone, so that it also succeeds for a session that has expired.
  app.post(SIGN_OUT_PATH, { config, bodyLimit: 1024, onRequest: refuseOtherSites }, (request, reply) =>
    reply
      .status(204)
      .header('set-cookie', endedSession(isSecure(request)))
      .send(),
  );

  if (tokens.length === 0) return;
  app.get<{ Querystring: { 'signed-out'?: string } }>(SIGN_IN_PATH, { config }, ({ query, headers }, reply) => {
    const hasSession = tokens.some((token) => token.readSession(headers.cookie ?? ''));
    return sendSignInPage(reply, query['signed-out'] !== undefined && !hasSession);
  });
  app.post<{ Body?: { token?: unknown } }>(SIGN_IN_PATH, { config, bodyLimit: 8192 }, async (request, reply) => {
    const given = request.body?.token;
    const token = typeof given === 'string' ? await findToken(request, given.trim()) : undefined;
    if (!token)
      throw new Failure('sign-in', 'That token is not right. Check it with whoever gave it to you.', CHALLENGE);
    return reply
      .status(204)
      .header('set-cookie', token.newSession(isSecure(request)))
      .send();
  });
}

export async function refuseViewers({ identity, routeOptions }: FastifyRequest): Promise<void> {
  if (identity?.canRun || routeOptions.config.allow === 'viewers') return;
  throw new Failure(
    'forbidden',
    `The view-only token only opens snapshots. To do more, sign in with the access token at ${SIGN_IN_PATH}.`,
  );
}

import { createHmac, scryptSync } from 'node:crypto';
import { isSameSecret, randomId } from '../secrets.ts';
import type { Identity } from './identity.ts';

const COOKIE = 'formwork_session';
const SESSION = new RegExp(`(?:^|; *)${COOKIE}=([\\w-]+)\\.(\\d+)\\.([\\w-]+)(?:;|$)`);
export const SESSION_SECONDS = 7 * 24 * 60 * 60;

/** Lax, so that a link on another site opens without signing in again. */
const cookie = (value: string, seconds: number, isSecure: boolean): string =>
  `${COOKIE}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`;

/** The value of a Set-Cookie header that removes the session. */
export const endedSession = (isSecure: boolean): string => cookie('', 0, isSecure);

/** A shared token and the sessions that it signs: every instance can check them, and changing the token ends them. */
export class Token {
  private readonly key: Buffer;

  constructor(
    private readonly secret: string,
    private readonly role: 'member' | 'viewer',
  ) {
    // A slow derivation, so that a cookie cannot be used to brute-force the token.
    this.key = scryptSync(secret, `formwork ${role} session`, 32);
  }

  matches(given: string): boolean {
    return isSameSecret(given, this.secret);
  }

  identity(name: string): Identity {
    return { user: `${this.role}:${name}`, canRun: this.role === 'member' };
  }

  /** The value of a Set-Cookie header. */
  newSession(isSecure: boolean, now = Date.now()): string {
    const claim = `${randomId(9)}.${Math.floor(now / 1000) + SESSION_SECONDS}`;
    return cookie(`${claim}.${this.sign(claim)}`, SESSION_SECONDS, isSecure);
  }

  readSession(cookies: string): Identity | undefined {
    const [, name = '', expires, signature = ''] = SESSION.exec(cookies) ?? [];
    const isValid = Number(expires) * 1000 > Date.now() && isSameSecret(signature, this.sign(`${name}.${expires}`));
    return isValid ? this.identity(name) : undefined;
  }

  private sign(claim: string): string {
    return createHmac('sha256', this.key).update(claim).digest('base64url');
  }
}

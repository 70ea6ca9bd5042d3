import { OAuth2Client } from 'google-auth-library';
import { Failure } from '../failure.ts';
import { log } from '../log.ts';
import type { Identity } from './identity.ts';

const ISSUER = 'https://cloud.google.com/iap';
const KEYS_LIFETIME_MS = 60 * 60_000;
/** A refused assertion may be signed with a new key, but forgeries must not each cost a call to Google. */
const REFETCH_PAUSE_MS = 30_000;
/** The library by itself accepts an assertion for five minutes after it expires. */
const CLOCK_SKEW_MS = 30_000;

type Keys = Record<string, string>;

/** Checks the header that Identity-Aware Proxy signs. */
export class IapVerifier {
  private readonly client: OAuth2Client;
  private fetched: { at: number; keys: Promise<Keys | undefined> } | undefined;

  constructor(
    private readonly audience: string,
    keysUrl?: string,
  ) {
    this.client = new OAuth2Client({
      endpoints: keysUrl ? { oauth2IapPublicKeyUrl: keysUrl } : {},
      transporterOptions: { timeout: 5000 },
    });
  }

  async identify(assertion: string): Promise<Identity | undefined> {
    return (await this.verify(assertion, KEYS_LIFETIME_MS)) ?? this.verify(assertion, REFETCH_PAUSE_MS);
  }

  private async verify(assertion: string, maxKeyAgeMs: number): Promise<Identity | undefined> {
    const keys = (await this.keys(maxKeyAgeMs)) ?? (await this.keys(REFETCH_PAUSE_MS));
    if (!keys)
      throw new Failure('unreachable', 'The server could not fetch the keys of Identity-Aware Proxy from Google.');
    // The library's errors quote the assertion, so none is passed on.
    const ticket = await this.client
      .verifySignedJwtWithCertsAsync(assertion, keys, this.audience, [ISSUER])
      .catch(() => undefined);
    const claims = ticket?.getPayload();
    const user = claims?.email ?? claims?.sub;
    return claims && user && claims.exp * 1000 + CLOCK_SKEW_MS > Date.now() ? { user, canRun: true } : undefined;
  }

  /** While Google cannot be reached, the last keys fetched stay in use. */
  private keys(maxAgeMs: number): Promise<Keys | undefined> {
    if (!this.fetched || Date.now() - this.fetched.at > maxAgeMs) {
      const previous = this.fetched?.keys;
      const keys = this.client.getIapPublicKeysAsync().then(
        ({ pubkeys }) => pubkeys,
        ({ code }: NodeJS.ErrnoException) => {
          log('ERROR', 'Could not fetch the keys of Identity-Aware Proxy', { code });
          return previous;
        },
      );
      this.fetched = { at: Date.now(), keys };
    }
    return this.fetched.keys;
  }
}

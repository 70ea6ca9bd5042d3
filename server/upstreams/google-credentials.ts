import { setMaxListeners } from 'node:events';
import type { GoogleAuth } from 'google-auth-library';
import { Failure } from '../failure.ts';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const SIGN_IN = 'Run `gcloud auth application-default login`, then try again.';
const DEADLINE_SECONDS = 15;

/** What the library's errors hold. `config` is there when the error came from an HTTP call. */
type LookupError = Error & { code?: unknown; config?: unknown; response?: { status: number; data: unknown } };

export function credentialsExpired(): Failure {
  return new Failure('credentials-expired', `The Google credentials have expired or were revoked. ${SIGN_IN}`);
}

function noToken(cause: unknown): Failure {
  const message = `Could not get a token from Google (${cause}). Check the network, and HTTPS_PROXY if you need a proxy.`;
  return new Failure('unreachable', message, {}, 'token-request');
}

/** The library's own messages can quote a credential file or a token, so none is passed on. */
function explain({ message, code, config, response }: LookupError): Failure {
  if (/invalid_grant|invalid_rapt/.test(message + JSON.stringify(response?.data))) return credentialsExpired();
  if (config && (!response || response.status >= 500 || response.status === 429))
    return noToken(response ? `HTTP ${response.status}` : (code ?? 'no connection'));
  if (message.includes('GOOGLE_APPLICATION_CREDENTIALS')) {
    const problem = 'The file that GOOGLE_APPLICATION_CREDENTIALS names is missing or is not a Google credential file.';
    return new Failure('credentials-missing', problem, {}, 'credential-file');
  }
  const refusal = response ? ` (the token request got HTTP ${response.status})` : '';
  const problem = `No usable Google credentials were found${refusal}. ${SIGN_IN}`;
  return new Failure('credentials-missing', problem, {}, response && 'token-request');
}

/** The library shares one token request among all callers, so a timeout must abort it for all of them. */
type SharedAuth = { auth: Promise<GoogleAuth>; timeout: AbortController };

async function createAuth(projectId: string, signal: AbortSignal): Promise<GoogleAuth> {
  const { GoogleAuth, gaxios, gcpMetadata } = await import('google-auth-library');
  // This client only calls the metadata server, which a proxy cannot reach.
  gaxios.instance.defaults = { noProxy: [/./], signal };
  // The library caches its search for that server for good, even a search that hung.
  signal.addEventListener('abort', () => gcpMetadata.resetIsAvailableCache());
  // Given the project, the library does not search for one.
  return new GoogleAuth({ scopes: SCOPE, projectId, clientOptions: { transporterOptions: { signal } } });
}

function newSharedAuth(projectId: string): SharedAuth {
  const timeout = new AbortController();
  // Every waiting call listens, and a batch has many.
  setMaxListeners(0, timeout.signal);
  return { auth: createAuth(projectId, timeout.signal), timeout };
}

function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Application Default Credentials. Nothing is loaded or looked up before the first call. */
export class GoogleCredentials {
  private shared: SharedAuth | undefined;

  constructor(private readonly projectId: string) {}

  /** Fails with a `Failure`, or with the reason of `stopped`. */
  async headers(stopped?: AbortSignal): Promise<Record<string, string>> {
    stopped?.throwIfAborted();
    return unlessAborted(this.lookUp(), stopped);
  }

  /** Makes the next call read the credentials afresh. */
  forget(): void {
    this.shared = undefined;
  }

  private async lookUp(): Promise<Record<string, string>> {
    this.shared ??= newSharedAuth(this.projectId);
    const { shared } = this;
    const { signal } = shared.timeout;
    const timer = setTimeout(() => shared.timeout.abort(), DEADLINE_SECONDS * 1000);
    try {
      const headers = shared.auth.then((auth) => auth.getRequestHeaders());
      return Object.fromEntries(await unlessAborted(headers, signal));
    } catch (error) {
      if (this.shared === shared) this.forget();
      throw signal.aborted ? noToken(`no answer in ${DEADLINE_SECONDS} seconds`) : explain(error as LookupError);
    } finally {
      clearTimeout(timer);
    }
  }
}

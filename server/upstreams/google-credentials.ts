import type { GoogleAuth } from 'google-auth-library';
import { Failure } from '../failure.ts';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
const SIGN_IN = 'Run `gcloud auth application-default login`, then try again.';

/** What the library's errors hold. `config` is there when the error came from an HTTP call. */
type LookupError = Error & { code?: unknown; config?: unknown; response?: { status: number; data: unknown } };

export function credentialsExpired(): Failure {
  return new Failure('credentials-expired', `The Google credentials have expired or were revoked. ${SIGN_IN}`);
}

/** The library's own messages can quote a credential file or a token, so none is passed on. */
function explain({ message, code, config, response }: LookupError): Failure {
  if (/invalid_grant|invalid_rapt/.test(message + JSON.stringify(response?.data))) return credentialsExpired();
  if (config && (!response || response.status >= 500 || response.status === 429)) {
    const cause = response ? `HTTP ${response.status}` : (code ?? 'no connection');
    return new Failure(
      'unreachable',
      `Could not get a token from Google (${cause}). Check the network, and HTTPS_PROXY if you need a proxy.`,
    );
  }
  if (message.includes('GOOGLE_APPLICATION_CREDENTIALS')) {
    return new Failure(
      'credentials-missing',
      'The file that GOOGLE_APPLICATION_CREDENTIALS names is missing or is not a Google credential file.',
    );
  }
  const refusal = response ? ` (the token request got HTTP ${response.status})` : '';
  return new Failure('credentials-missing', `No usable Google credentials were found${refusal}. ${SIGN_IN}`);
}

/** Application Default Credentials. Nothing is loaded or looked up before the first call. */
export class GoogleCredentials {
  private auth: GoogleAuth | undefined;

  constructor(private readonly projectId: string) {}

  async headers(): Promise<Record<string, string>> {
    if (!this.auth) {
      const { GoogleAuth } = await import('google-auth-library');
      // Given the project, the library does not search for one.
      this.auth ??= new GoogleAuth({ scopes: SCOPE, projectId: this.projectId });
    }
    try {
      return Object.fromEntries(await this.auth.getRequestHeaders());
    } catch (error) {
      this.forget();
      throw explain(error as LookupError);
    }
  }

  /** Makes the next call read the credentials afresh. */
  forget(): void {
    this.auth = undefined;
  }
}

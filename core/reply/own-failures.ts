import { type Diagnosis, rateLimited, resend } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';
import { LOGIN } from './project-failures.ts';

export const SIGNED_OUT: Diagnosis = {
  kind: 'credentials',
  cause: 'sign-in',
  title: 'Your sign-in to Formwork has expired',
  remedy: 'Sign in again, then run it again. The draft is kept.',
  actions: [{ type: 'sign-in' }],
};

export const CREDENTIALS_EXPIRED: Diagnosis = {
  kind: 'credentials',
  cause: 'expired',
  title: 'The Google credentials have expired',
  remedy: 'Sign in again on the machine that runs Formwork, then send it again.',
  commands: [LOGIN],
  actions: resend,
};

function credentialsMissing(reason: string | undefined, message: string): Diagnosis {
  const missing = { kind: 'credentials', cause: 'missing', title: 'The server has no Google credentials' } as const;
  // The variable wins over a sign-in, so signing in would change nothing.
  if (reason === 'credential-file')
    return { ...missing, detail: message, remedy: 'Correct or unset that variable, and start Formwork again.' };
  return {
    ...missing,
    detail: reason === 'token-request' ? message : undefined,
    remedy: 'Sign in on the machine that runs Formwork, then send it again.',
    commands: [LOGIN],
    actions: resend,
  };
}

function unreachable(reason: string | undefined, message: string): Diagnosis {
  if (reason === 'server-down')
    return {
      kind: 'unreachable',
      cause: reason,
      title: 'Formwork’s server is not responding',
      remedy: 'Start it again or, if it runs elsewhere, check your connection to it. The draft is kept.',
      actions: resend,
    };
  return {
    kind: 'unreachable',
    cause: reason ?? 'unreachable',
    title: reason === 'token-request' ? 'Google’s sign-in service did not answer' : 'The request did not get through',
    // The server's message names the host and what to check.
    remedy: message,
    actions: resend,
  };
}

/** The diagnosis of a call that Formwork itself could not make. */
export function ownFailure({ codes: [code, reason], message }: ErrorBody): Diagnosis {
  const reported = { cause: code, detail: message };
  switch (code) {
    case 'credentials-missing':
      return credentialsMissing(reason, message);
    case 'credentials-expired':
      return CREDENTIALS_EXPIRED;
    case 'unreachable':
      return unreachable(reason, message);
    case 'sign-in':
      return SIGNED_OUT;
    case 'rate-limited':
      return { ...reported, ...rateLimited('Over Formwork’s rate limit') };
    case 'busy':
      return { ...reported, ...rateLimited('Formwork’s server is busy') };
    case 'forbidden':
      return { ...reported, kind: 'permission', title: 'Formwork refused the request' };
    default:
      return {
        ...reported,
        kind: code === 'internal' ? 'unknown' : 'bad-request',
        title: 'Formwork could not send the request',
      };
  }
}

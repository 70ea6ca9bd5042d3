import type { Diagnosis } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';

import { LOGIN, resend } from './project-failures.ts';

/** The verdict on a call that Formwork itself could not make. */
export function ownFailure({ codes: [code], message }: ErrorBody): Diagnosis {
  const said = { cause: code, detail: message, apiMessage: undefined };
  // The server ends these messages with advice for programs, which the remedy gives in full.
  const advised = { ...said, detail: message?.replace(/ (?:Run `gcloud|Check the network).*/, '') };
  switch (code) {
    case 'credentials-missing':
      return {
        ...advised,
        kind: 'credentials',
        cause: 'missing',
        title: 'The server has no Google credentials',
        // The variable wins over a sign-in.
        ...(message?.includes('GOOGLE_APPLICATION_CREDENTIALS')
          ? { remedy: 'Correct or unset that variable, and start Formwork again.' }
          : { remedy: 'Sign in on the machine that runs Formwork, then send it again.', commands: [LOGIN] }),
        actions: resend,
      };
    case 'credentials-expired':
      return {
        ...advised,
        kind: 'credentials',
        cause: 'expired',
        title: 'The server’s Google credentials have expired',
        remedy: 'Sign in again on the machine that runs Formwork, then send it again.',
        commands: [LOGIN],
        actions: resend,
      };
    case 'unreachable':
      return {
        ...advised,
        kind: 'unreachable',
        title: 'The request did not get through',
        remedy: 'Check the network and, behind a proxy, `HTTPS_PROXY`.',
        actions: resend,
      };
    case 'sign-in':
      return {
        ...said,
        kind: 'credentials',
        title: 'You are not signed in to Formwork',
        remedy: 'Reload the page to sign in, then send it again.',
        actions: resend,
      };
    case 'rate-limited':
      return {
        ...said,
        kind: 'quota',
        cause: 'rate-limit',
        title: 'Over Formwork’s rate limit',
        remedy: 'Wait as long as `retry-after` says.',
        actions: resend,
      };
    case 'forbidden':
      return { ...said, kind: 'permission', title: 'Formwork refused the request' };
    default:
      return {
        ...said,
        kind: code === 'internal' ? 'unknown' : 'bad-request',
        title: 'Formwork could not send the request',
      };
  }
}

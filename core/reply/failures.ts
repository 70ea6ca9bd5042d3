import { billingFailure } from './billing-failures.ts';
import { type Diagnosis, resend } from './diagnosis.ts';
import type { ErrorBody } from './error-body.ts';
import type { Context } from './exchange.ts';
import { CREDENTIALS_EXPIRED, ownFailure, SIGNED_OUT } from './own-failures.ts';
import { forbidden, LOGIN, modelUnavailable, namesIn, orgPolicy, throttled } from './project-failures.ts';
import { rejected } from './rejection.ts';

function unauthenticated({ message, shape }: ErrorBody): Diagnosis {
  if (shape === 'anthropic')
    return {
      kind: 'credentials',
      cause: 'invalid',
      title: 'The API key was refused',
      remedy: 'Check `FORMWORK_CLAUDE_API_KEY`.',
    };
  if (/\bIAP\b/.test(message)) return SIGNED_OUT;
  if (shape === 'other' && !/authentication credential/.test(message))
    return {
      ...SIGNED_OUT,
      title: 'A proxy or gateway asks for a sign-in',
      remedy:
        'If Formwork is behind one, such as Identity-Aware Proxy, sign in again. If `FORMWORK_VERTEX_URL` names one, check that it takes Google’s tokens.',
    };
  const cause = /is missing/.test(message) ? 'missing' : 'expired';
  return {
    kind: 'credentials',
    cause,
    title:
      cause === 'missing'
        ? 'The request reached Google without credentials'
        : 'Google refused the credentials as expired or invalid',
    remedy: 'Sign in again on the machine that runs Formwork, then send it again.',
    commands: [LOGIN],
    actions: resend,
  };
}

function classify(error: ErrorBody, context: Context): Diagnosis {
  const { message, codes, shape } = error;
  // A gateway that has sent its 200 already can only put the failure in the body.
  const status = context.status === 200 ? (error.status ?? 200) : context.status;
  const names = namesIn(message, context);
  // Anthropic's errors may quote a schema, in which these words mean nothing.
  if (shape !== 'anthropic' && /\binvalid_(?:grant|rapt)\b/.test([message, ...codes].join(' ')))
    return CREDENTIALS_EXPIRED;
  const billing = billingFailure(error, status);
  if (billing) return billing;
  if (/Organization Policy constraint|constraints\/vertexai\./.test(message)) return orgPolicy(message, names);
  if (status === 404 || /not servable in region|not allowed to use Publisher Model/i.test(message))
    return modelUnavailable(error, names, context);
  if (status === 401) return unauthenticated(error);
  if (status === 403) return forbidden(error, names);
  if (status === 429) return throttled(error, names);
  if (status === 413)
    return {
      kind: 'bad-request',
      cause: 'too-large',
      title: 'The request is too large',
      remedy: 'Keep it under 30 MB.',
    };
  if (status === 400 || status === 422) return rejected(message, context);
  if (/Grammar compilation is temporarily/.test(message))
    return {
      kind: 'overloaded',
      cause: 'compiler',
      title: 'The schema compiler is down',
      remedy: 'Send it again later. Nothing is wrong with the schema.',
      actions: resend,
    };
  if (status === 0 || (shape === 'other' && (status === 502 || status === 504)))
    return {
      kind: 'unreachable',
      title: 'The request did not get through',
      remedy: 'Check the network, and any proxy or gateway.',
      actions: resend,
    };
  if (status >= 500 || codes.includes('overloaded_error')) {
    const isLoad = status === 503 || status === 529;
    return {
      kind: 'overloaded',
      cause: isLoad ? undefined : 'server-error',
      title: isLoad ? 'The service is overloaded' : `The service failed (HTTP ${status})`,
      remedy: 'This is temporary. Send it again in a few seconds.',
      actions: resend,
    };
  }
  if (status < 300 && shape === 'other')
    return {
      kind: 'unknown',
      cause: 'not-api',
      title: `The reply is not from the API (HTTP ${status})`,
      detail: 'A gateway, a proxy or a sign-in page may have answered in its place.',
      remedy: 'Check the network’s sign-in, `HTTPS_PROXY` and, if it is set, `FORMWORK_VERTEX_URL`.',
      actions: resend,
    };
  const remedy =
    status >= 300 && status < 400
      ? 'This is a redirect, which Formwork never follows. Check the gateway’s address.'
      : 'The full reply is in the Raw tab.';
  return { kind: 'unknown', title: `An unexpected reply (HTTP ${status})`, remedy, actions: resend };
}

export function failed(error: ErrorBody, context: Context): Diagnosis {
  if (error.shape === 'formwork') return ownFailure(error);
  return { apiMessage: error.message || undefined, ...classify(error, context) };
}

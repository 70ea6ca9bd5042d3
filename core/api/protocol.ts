import type { Target } from './endpoint.ts';

/** What the page and the server agree on. */

export const SIMULATED_HEADER = 'x-formwork-simulated';
export const DELETE_KEY_HEADER = 'x-formwork-delete-key';

export const SIGN_OUT_PATH = '/sign-out';
export const SIGNED_OUT_PAGE = '/sign-in?signed-out';
export const KEPT_AFTER_SIGN_OUT =
  'Your drafts, history, batches and attachments stay in this browser, where the next person to use it can open them. To remove them, clear this site’s data in the browser’s settings.';

/** The answer to `GET /api/config`. */
export type ServerConfig = {
  /** The default comes first. */
  targets: Target[];
  project?: string;
  vertexOrigin?: string;
  claudeOrigin?: string;
  /** False for the view-only token, whose holder is told no targets, project, origins or models. */
  canRun: boolean;
  access: 'none' | 'token' | 'iap';
  publicUrl?: string;
  /** The models that may be called, where the server limits them. */
  models?: string[];
  /** The folder whose draft files are the drafts. */
  folder?: { id: string; name: string };
};

/** The answer to `POST /api/snapshots`. */
export type ShortLink = { id: string; deleteKey: string; url: string };

export type FailureCode =
  | 'bad-request'
  | 'sign-in'
  | 'forbidden'
  | 'rate-limited'
  | 'busy'
  | 'disk-full'
  | 'not-found'
  | 'too-large'
  | 'credentials-missing'
  | 'credentials-expired'
  | 'unreachable'
  | 'internal';

/** Tells apart failures of one code that need different remedies. */
export type FailureReason = 'credential-file' | 'token-request' | 'server-down';

/** The body of Formwork's own failures, which no upstream error resembles. */
export type FailureEnvelope = { formwork: { code: FailureCode; message: string; reason?: FailureReason } };

export function failureEnvelope(code: FailureCode, message: string, reason?: FailureReason): FailureEnvelope {
  return { formwork: { code, message, reason } };
}

/** A call of the page that Formwork's server never got. */
export class CallFailed extends Error {
  constructor(readonly envelope: FailureEnvelope) {
    super(envelope.formwork.message);
  }
}

/** The upstream's headers that the server passes on and the page shows. */
export function isForwardedHeader(name: string): boolean {
  return /^(?:content-type|retry-after(?:-ms)?|x-should-retry|(?:[a-z-]+-)?request-id|anthropic-ratelimit-[a-z-]+)$/.test(
    name,
  );
}

import { type FailureCode, type FailureEnvelope, type FailureReason, failureEnvelope } from '../core/api/protocol.ts';

const STATUSES: Record<FailureCode, number> = {
  'bad-request': 400,
  'credentials-missing': 401,
  'credentials-expired': 401,
  'sign-in': 401,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  unreachable: 502,
  busy: 503,
  'disk-full': 507,
};

/** A failure of Formwork's own. The message is shown to the user, so it never quotes a library's. */
export class Failure extends Error {
  readonly status: number;
  readonly envelope: FailureEnvelope;

  constructor(
    code: FailureCode,
    message: string,
    readonly headers: Record<string, string> = {},
    reason?: FailureReason,
  ) {
    super(message);
    this.status = STATUSES[code];
    this.envelope = failureEnvelope(code, message, reason);
  }
}

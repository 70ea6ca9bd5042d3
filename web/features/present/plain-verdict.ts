import type { Kind } from '../../../core/reply/diagnosis.ts';

const CUT = 'The answer was cut short, so it is incomplete.';
const UNFIT = 'The answer is not in the agreed form.';
const BUSY = 'The service could not answer just now.';
const REFUSED = 'The service did not accept the request.';

const WORDS: Partial<Record<Kind, string>> = {
  ok: 'The answer is complete, and in the agreed form.',
  'tool-call': 'The model asks to use a tool before it answers.',
  truncated: CUT,
  'context-full': CUT,
  stopped: CUT,
  'stream-broken': CUT,
  paused: 'The model has not finished yet.',
  refusal: 'The model declined to answer.',
  empty: 'The model gave no answer.',
  'enforcement-failed': UNFIT,
  'invalid-json': UNFIT,
  mismatch: UNFIT,
  quota: BUSY,
  overloaded: BUSY,
  unreachable: BUSY,
  unknown: BUSY,
  'schema-rejected': REFUSED,
  'too-complex': REFUSED,
  'bad-request': REFUSED,
};

export const plainVerdict = (kind: Kind): string => WORDS[kind] ?? 'The service is not set up for this yet.';

import type { Kind } from '../../../core/reply/diagnosis.ts';
import type { Tone } from '../../ui/Tone.tsx';

const TONE_OF: Partial<Record<Kind, Tone>> = {
  ok: 'good',
  'tool-call': 'good',
  paused: 'hint',
  truncated: 'warning',
  stopped: 'warning',
  'context-full': 'warning',
  empty: 'warning',
};

/** A diagnosis and a run's summary tell of damaged strings by their `cause`, and a case's result by its `suspects`. */
type Verdict = { kind: Kind; cause?: string; suspects?: unknown[] };

/** Valid, but with a string that looks corrupted. */
export const looksDamaged = ({ kind, cause, suspects }: Verdict): boolean =>
  TONE_OF[kind] === 'good' && (cause === 'suspect' || Boolean(suspects?.length));

export const toneOf = (verdict: Verdict): Tone =>
  looksDamaged(verdict) ? 'warning' : (TONE_OF[verdict.kind] ?? 'error');

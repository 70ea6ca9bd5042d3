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

export const toneOf = (kind: Kind, cause?: string): Tone =>
  cause === 'suspect' ? 'warning' : (TONE_OF[kind] ?? 'error');

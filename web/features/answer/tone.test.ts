import { expect, test } from 'vitest';
import { toneOf } from './tone.ts';

test.each([
  [{ kind: 'ok' }, 'good'],
  [{ kind: 'ok', suspects: [] }, 'good'],
  [{ kind: 'ok', cause: 'suspect' }, 'warning'],
  [{ kind: 'tool-call', suspects: [{}] }, 'warning'],
  [{ kind: 'mismatch', suspects: [{}] }, 'error'],
  [{ kind: 'truncated' }, 'warning'],
])('%j is %s', (verdict, tone) => expect(toneOf(verdict)).toBe(tone));

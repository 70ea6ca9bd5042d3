import type { ReactElement } from 'react';
import type { CheckResult } from '../../../core/checks/result.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';

const STATUS = {
  passed: { tone: 'good', word: 'Passes' },
  failed: { tone: 'error', word: 'Fails' },
  error: { tone: 'warning', word: 'Could not be run' },
} as const;

export function CheckStatus({ result, isNamed }: { result: CheckResult; isNamed?: boolean }): ReactElement {
  const { name, status, message } = result;
  const { tone, word } = STATUS[status];
  return (
    <p className="flex gap-1.5 [overflow-wrap:anywhere]">
      <ToneIcon tone={tone} className="mt-[3px]" />
      <span className="min-w-0">
        {isNamed && <span className="font-medium">{name || 'Unnamed check'}: </span>}
        {isNamed ? word.toLowerCase() : word}.{' '}
        {message && (
          <span className="text-muted tabular-nums">{status === 'error' ? <Prose>{message}</Prose> : message}</span>
        )}
      </span>
    </p>
  );
}

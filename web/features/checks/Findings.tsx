import type { ReactElement } from 'react';
import { cellText } from '../../../core/cases/scorer.ts';
import { describePointer } from '../../../core/json/pointer.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { CheckStatus } from './CheckStatus.tsx';
import { type Judgement, missText } from './judgement.ts';

const MAX_MISSES = 5;

/** What stands between a valid answer and a correct one. */
export function Findings({ judgement }: { judgement: Judgement }): ReactElement | null {
  const { misses, checks = [], problems } = judgement;
  const unmet = checks.filter(({ status }) => status !== 'passed');
  if (misses.length + unmet.length + problems.length === 0) return null;
  return (
    <ul aria-label="Findings" className="space-y-1 [overflow-wrap:anywhere]">
      {[...misses.slice(0, MAX_MISSES).entries()].map(([place, miss]) => (
        <li key={place} className="flex gap-1.5">
          <ToneIcon tone="error" className="mt-[3px]" />
          <span className="line-clamp-3 min-w-0">
            <span className="font-medium">
              {[miss.tool, describePointer(miss.pointer)].filter(Boolean).join('.') ||
                (miss.kind === 'tool' ? 'Tool' : 'The answer')}
              :{' '}
            </span>
            {miss.actual !== undefined && miss.kind !== 'missing' && `${cellText(miss.actual)}. `}
            <span className="text-muted">{missText(miss)}</span>
          </span>
        </li>
      ))}
      {misses.length > MAX_MISSES && <li className="pl-5 text-muted">and {misses.length - MAX_MISSES} more</li>}
      {[...unmet.entries()].map(([place, result]) => (
        <li key={place}>
          <CheckStatus result={result} isNamed />
        </li>
      ))}
      {problems.map((problem) => (
        <li key={problem} className="flex gap-1.5">
          <ToneIcon tone="warning" className="mt-[3px]" />
          <span className="min-w-0">
            <Prose>{problem}</Prose>
          </span>
        </li>
      ))}
    </ul>
  );
}

import type { ReactElement } from 'react';
import type { Line } from '../../../core/cases/line.ts';
import { formatNumber } from '../../../core/wording.ts';
import { reasonsOf } from './reasons.ts';

/** Why a case failed. It is made of spans, since a row of the grid is a button. */
export function ReasonList({
  line,
  limit,
  className = '',
}: {
  line: Line;
  limit: number;
  className?: string;
}): ReactElement | null {
  const { reasons, more } = reasonsOf(line, limit);
  if (reasons.length === 0) return null;
  return (
    <span className={`block text-xs leading-5 [overflow-wrap:anywhere] ${className}`}>
      {reasons.map(({ place, actual, words, expected, note }, index) => (
        <span key={index} className="block">
          <bdi className="mr-2 font-mono text-muted">{place}</bdi>
          {actual && <bdi className="font-medium text-bad">{actual}</bdi>} <span className="text-muted">{words}</span>{' '}
          <bdi className="font-medium">{expected}</bdi>
          {note && <span className="text-muted"> ({note})</span>}
        </span>
      ))}
      {more > 0 && <span className="block text-muted">and {formatNumber(more)} more</span>}
    </span>
  );
}

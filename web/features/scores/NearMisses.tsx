import { Check } from 'lucide-react';
import { memo, type ReactElement, useDeferredValue, useMemo } from 'react';
import { nearMisses } from '../../../core/cases/accuracy.ts';
import type { Line } from '../../../core/cases/line.ts';
import type { MatchRule } from '../../../core/draft/draft.ts';
import { pluralize } from '../../../core/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { differencesOf, ruleName } from './near-misses.ts';

/** The next ones move up as these are accepted. */
const MAX_OFFERED = 3;

export const NearMisses = memo(function NearMisses({
  lines,
  onSetRule,
}: {
  lines: Line[];
  onSetRule: (field: string, rule: MatchRule) => void;
}): ReactElement | null {
  const counted = useDeferredValue(lines);
  const offers = useMemo(() => nearMisses(counted).slice(0, MAX_OFFERED), [counted]);
  if (offers.length === 0) return null;
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1.5 px-3 pb-3 text-xs">
      <span className="caption max-md:hidden">Near misses</span>
      {offers.map(({ field, rule, cases }) => (
        <Button
          key={field}
          look="outline"
          icon={Check}
          className="max-w-full font-normal!"
          onClick={() => onSetRule(field, rule)}
        >
          <span className="truncate">
            Accept {typeof rule === 'string' ? `any ${differencesOf([ruleName(rule)])}` : `±${rule.within}`} in{' '}
            <bdi className="font-mono">{field}</bdi>
          </span>{' '}
          <span className="text-muted">{pluralize(cases, 'case')}</span>
        </Button>
      ))}
    </div>
  );
});

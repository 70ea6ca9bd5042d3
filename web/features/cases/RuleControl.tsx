import type { ReactElement } from 'react';
import type { MatchRule } from '../../../core/draft/draft.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { type RuleName, ruleName } from '../scores/near-misses.ts';

export type SetRule = (field: string, rule: MatchRule) => void;

const MEANINGS: Record<RuleName, string> = {
  exact: 'The same value',
  loose: 'Ignores case, spacing and punctuation',
  similar: 'Small differences in spelling are accepted',
  within: 'A number may be off by an amount, or by a percentage such as 1%',
  'any-order': 'The items of a list may come in any order',
  ignore: 'Not compared',
};

const FIRST_TOLERANCE = 0.01;

type Props = { field: string; rule?: MatchRule; onSet?: SetRule };

export function RuleControl({ field, rule = 'exact', onSet }: Props): ReactElement {
  const name = ruleName(rule);
  if (!onSet)
    return (
      <span className="whitespace-nowrap text-muted" title={MEANINGS[name]}>
        {name} {typeof rule === 'object' && rule.within}
      </span>
    );
  const choose = (next: RuleName): void => onSet(field, next === 'within' ? { within: FIRST_TOLERANCE } : next);
  return (
    <span className="flex gap-1">
      <select
        aria-label={`Rule for ${field}`}
        title={MEANINGS[name]}
        className={`field h-7 w-24! shrink-0 px-1 ${name === 'exact' ? 'not-hover:border-line text-muted' : 'font-medium'}`}
        value={name}
        onChange={({ target }) => choose(target.value as RuleName)}
      >
        {Object.entries(MEANINGS).map(([option, meaning]) => (
          <option key={option} value={option} title={meaning}>
            {option}
          </option>
        ))}
      </select>
      {typeof rule === 'object' && (
        <CommitInput
          aria-label={`Tolerance for ${field}`}
          className="field w-16! overflow-hidden whitespace-nowrap leading-5"
          value={String(rule.within)}
          onCommit={(within) => onSet(field, { within })}
        />
      )}
    </span>
  );
}

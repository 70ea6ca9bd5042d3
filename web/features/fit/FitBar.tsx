import { type ReactElement, useState } from 'react';
import { WEIGHTS } from '../../../core/rules/budgets.ts';
import { formatNumber } from '../../../core/wording.ts';
import { setEnforced } from '../../state/adapt.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Callout } from '../../ui/Tone.tsx';

/** While it has the focus it shows what was typed, which need not be a limit yet. */
function Limit({ limit }: { limit: number }): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      min={1}
      aria-label="Score to fit under"
      className="field h-7 w-18! tabular-nums"
      value={typed ?? limit}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.valueAsNumber > 0) editDraft({ fit: target.valueAsNumber });
      }}
    />
  );
}

/** The score of the request's strict schemas together, and the switch and the limit of Fit. */
export function FitBar(): ReactElement {
  const limit = useDraft(({ draft }) => draft.fit);
  const { score = 0, shortfall, unknown = [] } = useAnalysis(({ analysis }) => analysis?.fit) ?? {};
  const [lastLimit, setLastLimit] = useState<number>(WEIGHTS.lowestRefused);
  const against = limit ?? WEIGHTS.lowestRefused;
  const isOver = score >= against;
  const standing =
    limit === undefined
      ? `risky from ${WEIGHTS.lowestRefused}`
      : `${isOver ? 'not under' : 'under'} ${formatNumber(limit)}`;
  function toggle(isOn: boolean): void {
    if (limit !== undefined) setLastLimit(limit);
    editDraft({ fit: isOn ? lastLimit : undefined });
  }
  return (
    <section aria-label="Fit" className="max-h-[40%] shrink-0 space-y-2 overflow-auto border-b px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <div className="min-w-40 flex-1 space-y-1" title="An estimate, across the output schema and all strict tools">
          <p className="flex justify-between gap-2 text-xs">
            <span className="font-medium tabular-nums">Complexity score {formatNumber(score)}</span>{' '}
            <span className={isOver ? 'text-warn' : 'text-muted'}>{standing}</span>
          </p>
          <div className="h-1 overflow-hidden rounded-full bg-line">
            <div
              className={`h-full ${isOver ? 'bg-warn' : 'bg-accent'}`}
              style={{ width: `${Math.min(score / against, 1) * 100}%` }}
            />
          </div>
        </div>
        <div className="flex items-center gap-1">
          <Toggle
            checked={limit !== undefined}
            onChange={toggle}
            title="Lower the complexity score and keep every field. Some are then validated locally, not enforced by the API"
          >
            {limit === undefined ? 'Fit' : 'Fit under'}
          </Toggle>
          {limit !== undefined && <Limit limit={limit} />}
        </div>
      </div>
      {shortfall && <Callout tone="warning" text={shortfall} />}
      {unknown.map((field) => (
        <Callout key={field} tone="warning">
          <p className="flex items-start justify-between gap-2">
            <span>
              No schema has the marked field <span className="code">{field}</span>.
            </span>
            <Button
              className="h-5! text-accent!"
              aria-label={`Unmark ${field}`}
              onClick={() => setEnforced(field, false)}
            >
              Unmark
            </Button>
          </p>
        </Callout>
      ))}
    </section>
  );
}

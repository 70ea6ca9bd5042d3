import { ChevronLeft, ChevronRight, Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { placeholdersIn } from '../../../core/draft/placeholders.ts';
import { formatNumber } from '../../../core/wording.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { goTo } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Callout } from '../../ui/Tone.tsx';

const Rerun = onDemand(() => import('../compare/Rerun.tsx'));

const MAX_SHOWN = 4;

/** Below the prompts: the row that a single run fills them with. */
export function CaseBar(): ReactElement | null {
  const cases = useDraft(({ draft }) => draft.cases);
  const placeholder = useDraft(({ draft }) => placeholdersIn(draft)[0]);
  const open = (
    <Button icon={Table2} className="text-accent!" onClick={() => goTo('cases')}>
      {cases ? 'All cases' : 'Add values'}
    </Button>
  );
  if (!cases)
    return placeholder ? (
      <Callout tone="hint">
        <p>
          <Prose>{`\`{{${placeholder}}}\` has no values, so it is sent as is.`}</Prose>
        </p>
        {open}
      </Callout>
    ) : null;
  const { columns, rows, selected } = cases;
  const select = (index: number): void => editDraft({ cases: { ...cases, selected: index } });
  return (
    <section aria-label="Selected case" className="rounded-md border bg-canvas">
      <div className="flex items-center p-0.5 pl-2">
        <span className="caption mr-auto tabular-nums">
          Case {formatNumber(Math.min(selected + 1, rows.length))} of {formatNumber(rows.length)}
        </span>
        <Button
          icon={ChevronLeft}
          label="Previous case"
          disabled={selected === 0}
          onClick={() => select(selected - 1)}
        />
        <Button
          icon={ChevronRight}
          label="Next case"
          disabled={selected >= rows.length - 1}
          onClick={() => select(selected + 1)}
        />
        {open}
      </div>
      <dl className="space-y-1 px-2 pb-2 text-xs">
        {[...new Set(columns)].slice(0, MAX_SHOWN).map((name) => (
          <div key={name}>
            <dt className="font-mono text-muted">{name}</dt>
            <dd dir="auto" className="line-clamp-3 [overflow-wrap:anywhere]">
              {rows[selected]?.[columns.indexOf(name)]?.slice(0, 500)}
            </dd>
          </div>
        ))}
      </dl>
      <Rerun />
    </section>
  );
}

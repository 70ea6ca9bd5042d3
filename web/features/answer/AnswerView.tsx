import { type ReactElement, useMemo } from 'react';
import { formatJson } from '../../../core/json/format.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { formatNumber } from '../../../core/wording.ts';
import { treeOf } from '../../state/answer-tree.ts';
import { selectAnswerMode, useView } from '../../state/view.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { tableIn } from './rows.ts';
import { ValueTable } from './ValueTable.tsx';
import { ValueTree } from './ValueTree.tsx';

const MODES = [
  { id: 'tree', label: 'Tree' },
  { id: 'table', label: 'Table' },
  { id: 'json', label: 'JSON' },
] as const;

/** Each refresh parses the answer afresh, so a very long one shows only its start until it is whole. */
const MAX_SHOWN_GROWING = 30_000;

/** `index` is the answer's among those that are traced. */
type Props = { answer: Answer; index?: number; isGrowing?: boolean };

export function AnswerView({ answer: whole, index, isGrowing }: Props): ReactElement {
  const isCut = isGrowing && whole.json.length > MAX_SHOWN_GROWING;
  const answer = isCut ? { ...whole, json: whole.json.slice(0, MAX_SHOWN_GROWING) } : whole;
  const table = useMemo(() => tableIn(treeOf(answer.json)), [answer.json]);
  const chosen = useView(({ answerMode }) => answerMode);
  const mode = chosen === 'table' && !table ? 'tree' : chosen;
  const formatted = useMemo(() => (mode === 'json' ? formatJson(answer.json) : ''), [mode, answer.json]);
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 px-3 pt-2 pb-1 stacked:hidden">
        <Tabs
          look="pills"
          label="Views of the value"
          tabs={MODES.filter(({ id }) => table || id !== 'table')}
          current={mode}
          onSelect={selectAnswerMode}
        />
        <span className="flex-1 truncate text-muted text-xs">
          {isCut ? `${formatNumber(whole.json.length)} characters so far` : mode === 'table' && table?.key}
        </span>
        <CopyButton label="Copy the JSON" text={async () => formatJson(whole.json)} />
      </div>
      {mode === 'tree' && <ValueTree answer={answer} index={index} isGrowing={isGrowing} />}
      {mode === 'table' && table && <ValueTable answer={answer} index={index} table={table} />}
      {mode === 'json' && (
        <Scroller label="Value">
          <CodeView text={formatted} />
        </Scroller>
      )}
    </>
  );
}

import { type ReactElement, useMemo } from 'react';
import { create } from 'zustand';
import { formatJson } from '../../../core/json/format.ts';
import type { Answer } from '../../../core/reply/diagnosis.ts';
import { figure } from '../../../core/wording.ts';
import { treeOf } from '../../state/answer-tree.ts';
import { CodeView } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { tableIn } from './rows.ts';
import { ValueTable } from './ValueTable.tsx';
import { ValueTree } from './ValueTree.tsx';

type Mode = 'Tree' | 'Table' | 'JSON';

/** Outside the component, so that the choice lasts from run to run. */
const useMode = create<Mode>(() => 'Tree');

/** Each refresh parses the answer afresh, so a very long one shows only its start until it is whole. */
const MOST_SHOWN_GROWING = 30_000;

export function AnswerView({ answer: whole, isGrowing }: { answer: Answer; isGrowing?: boolean }): ReactElement {
  const isHeldBack = isGrowing && whole.json.length > MOST_SHOWN_GROWING;
  const answer = isHeldBack ? { ...whole, json: whole.json.slice(0, MOST_SHOWN_GROWING) } : whole;
  const table = useMemo(() => tableIn(treeOf(answer.json)), [answer.json]);
  const chosen = useMode();
  const mode = chosen === 'Table' && !table ? 'Tree' : chosen;
  const formatted = useMemo(() => (mode === 'JSON' ? formatJson(answer.json) : ''), [mode, answer.json]);
  const modes: Mode[] = table ? ['Tree', 'Table', 'JSON'] : ['Tree', 'JSON'];
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 px-3 pt-2 pb-1">
        <Tabs
          look="pills"
          label="Views of the value"
          tabs={modes.map((id) => ({ id, label: id }))}
          current={mode}
          onSelect={(id) => useMode.setState(id, true)}
        />
        <span className="flex-1 truncate text-muted text-xs">
          {isHeldBack ? `${figure(whole.json.length)} characters so far` : mode === 'Table' && table?.key}
        </span>
        <CopyButton label="Copy the JSON" text={async () => formatJson(whole.json)} />
      </div>
      {mode === 'Tree' && <ValueTree answer={answer} isGrowing={isGrowing} />}
      {mode === 'Table' && table && <ValueTable answer={answer} table={table} />}
      {mode === 'JSON' && (
        <Scroller label="Value">
          <CodeView text={formatted} />
        </Scroller>
      )}
    </>
  );
}

import { Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { SCENARIOS, type Scenario } from '../../../core/api/scenarios.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { schemasOfDraft } from '../../../core/draft/schemas.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { useDraft } from '../../state/draft.ts';
import { revealField } from '../../state/reveal-field.ts';
import { runOrStop, useRun } from '../../state/run.ts';
import { chooseScenario, reveal, useTarget, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { shortcutName } from '../../ui/keys.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { CacheLoss, usedCache } from '../cases/CacheSetting.tsx';

/** What a draft must have before the simulator can produce this scenario. */
function missingFor(scenario: string, draft: Draft): string | undefined {
  if (scenario === 'tool-call' || scenario === 'parallel-calls') return draft.tools.length > 0 ? undefined : 'a tool';
  if (scenario === 'invalid-json' || scenario === 'mismatch') return draft.output.enabled ? undefined : 'JSON output';
  const hasEnum = scenario !== 'enum-case' || schemasOfDraft(draft).some(({ text }) => text.includes('"enum"'));
  return hasEnum ? undefined : 'an enum';
}

function ScenarioOption({ id, label }: { id: string; label: string }): ReactElement {
  const missing = useDraft(({ draft }) => missingFor(id, draft));
  return (
    <option value={id} disabled={missing !== undefined}>
      {missing ? `${label} (needs ${missing})` : label}
    </option>
  );
}

function ScenarioPicker(): ReactElement {
  const simulate = useView((view) => view.simulate);
  return (
    <select
      aria-label="Scenario to simulate"
      className="field h-8 flex-1 px-1 text-muted"
      value={simulate ?? ''}
      onChange={({ target }) => chooseScenario((target.value as Scenario) || undefined)}
    >
      <option value="">Simulate…</option>
      {Object.entries(SCENARIOS).map(([id, label]) => (
        <ScenarioOption key={id} id={id} label={label} />
      ))}
    </select>
  );
}

export function RunBar(): ReactElement {
  const isRunning = useRun(({ live }) => live !== undefined);
  const run = useRun((state) => state.run);
  const blocked = useAnalysis(({ analysis }) => analysis?.prepared.blocked);
  const hasErrors = useAnalysis(({ analysis }) => (analysis?.counts.error ?? 0) > 0);
  const isSimulated = useTarget() === 'simulator';
  return (
    <div className="shrink-0 space-y-2 border-t bg-canvas p-2">
      {blocked && (
        <button
          type="button"
          className="flex gap-2 px-1 text-left"
          onClick={() => (blocked.schemaId ? reveal(blocked) : revealField(blocked.pointer ?? ''))}
        >
          <ToneIcon tone="error" className="mt-[3px]" />
          <span>
            <Prose>{blocked.reason}</Prose>
          </span>
        </button>
      )}
      {run && usedCache(run.diagnosis.usage) && <CacheLoss sent={run.draft} at={run.at} />}
      <div className="flex gap-2">
        {isSimulated && <ScenarioPicker />}
        <Button
          look={isRunning ? 'outline' : 'primary'}
          icon={isRunning ? Square : Play}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          className={`h-8! flex-1 ${blocked && !isRunning ? 'saturate-0' : ''}`}
          onClick={() => runOrStop()}
        >
          {isRunning ? 'Stop' : hasErrors && !blocked ? 'Run anyway' : 'Run'}
          <kbd aria-hidden className="font-normal font-sans text-xs max-xl:hidden">
            {shortcutName('Enter')}
          </kbd>
        </Button>
      </div>
    </div>
  );
}

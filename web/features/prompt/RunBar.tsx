import { FlaskConical, Play, Square, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { SCENARIOS } from '../../../core/api/scenarios.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { revealField } from '../../state/reveal-field.ts';
import { runOrStop, useRun } from '../../state/run.ts';
import { chooseScenario, reveal, useTarget, useView } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { shortcutName } from '../../ui/keys.ts';
import { Prose } from '../../ui/Prose.tsx';
import { ToneIcon } from '../../ui/Tone.tsx';
import { CacheLoss, usedCache } from '../cases/CacheSetting.tsx';

function ChosenOutcome(): ReactElement | null {
  const simulate = useView((view) => view.simulate);
  if (!simulate) return null;
  function clear(): void {
    chooseScenario(undefined);
    focusSoon('#run-button');
  }
  return (
    <div role="status" className="flex items-center gap-2 rounded-md bg-warn-soft pl-2">
      <FlaskConical className="text-warn" />
      <p className="min-w-0 flex-1 py-1">Next run simulates: {SCENARIOS[simulate]}</p>
      <Button icon={X} label="Clear the simulated outcome" onClick={clear} />
    </div>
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
      {isSimulated && <ChosenOutcome />}
      <div className="flex gap-2">
        <Button
          id="run-button"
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

import { useQuery } from '@tanstack/react-query';
import { Cloud, Eye, FlaskConical, Plug, Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Target } from '../../core/api/endpoint.ts';
import { configQuery } from '../platform/config.ts';
import { chooseTarget, openDialog, useTarget } from '../state/view.ts';
import { Button } from '../ui/Button.tsx';
import { Popover } from '../ui/Popover.tsx';
import { OutcomePicker } from './OutcomePicker.tsx';

const ABOUT: Record<Target, [name: string, about: string]> = {
  vertex: ['Vertex AI', 'Real calls, billed to the project.'],
  claude: ['Claude API', 'Real calls, billed to the API key.'],
  simulator: ['Simulator', 'Made-up values that fit the schema. No model reads the prompt, and nothing is billed.'],
};

export function TargetMenu(): ReactElement {
  const { data: config, isError, refetch } = useQuery(configQuery);
  const target = useTarget();
  if (config && !config.canRun)
    return (
      <Button look="outline" icon={Eye} onClick={() => location.assign('/sign-in')}>
        View only: sign in
      </Button>
    );
  if (!config || !target) {
    return (
      <Button look="outline" icon={isError ? Unplug : Cloud} disabled={!isError} onClick={() => refetch()}>
        {isError ? 'No server: retry' : 'Loading…'}
      </Button>
    );
  }
  const name = { vertex: `Vertex: ${config.project}`, claude: 'Claude API', simulator: 'Simulated' }[target];
  const trigger = (
    <Button
      look="outline"
      aria-label={`Target: ${name}`}
      icon={target === 'simulator' ? FlaskConical : Cloud}
      className={`max-w-56 shrink! ${target === 'simulator' ? 'border-warn/30! bg-warn-soft! text-warn' : ''}`}
    >
      <span className="truncate">{name}</span>
    </Button>
  );
  return (
    <Popover label="Target" trigger={trigger} align="end">
      {(close) => (
        <>
          <fieldset className="p-1" aria-label="Where requests go">
            {config.targets.map((id) => (
              <label key={id} className="flex cursor-pointer gap-2.5 rounded-md px-2 py-1.5 hover:bg-hover">
                <input
                  type="radio"
                  name="target"
                  className="mt-1 size-3.5 shrink-0 accent-accent"
                  checked={id === target}
                  onChange={() => chooseTarget(id)}
                />
                <span>
                  <span className="block font-medium">{ABOUT[id][0]}</span>
                  <span className="block text-muted text-xs">{ABOUT[id][1]}</span>
                </span>
              </label>
            ))}
          </fieldset>
          {target === 'simulator' && <OutcomePicker />}
          <div className="border-t p-2">
            <Button
              look="outline"
              icon={Plug}
              onClick={() => {
                close();
                openDialog('setup');
              }}
            >
              {config.project ? 'Check the Vertex setup' : 'Connect Vertex AI'}
            </Button>
          </div>
        </>
      )}
    </Popover>
  );
}

import { FlaskConical } from 'lucide-react';
import type { ReactElement } from 'react';
import { useConfig } from '../../platform/config.ts';
import { openDialog } from '../../state/view.ts';

export function Simulated(): ReactElement {
  const hasProject = useConfig()?.project !== undefined;
  return (
    <p className="flex shrink-0 flex-wrap items-center gap-x-1.5 border-b bg-warn-soft px-3 py-1.5 text-warn text-xs">
      <FlaskConical />
      <span className="flex-1">
        <b className="font-semibold">Simulated.</b> No model read the prompt.
      </span>
      {!hasProject && (
        <button type="button" className="underline" onClick={() => openDialog('setup')}>
          Connect Vertex AI
        </button>
      )}
    </p>
  );
}

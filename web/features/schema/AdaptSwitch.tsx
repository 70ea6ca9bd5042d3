import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { setAdapt } from '../../state/adapt.ts';
import { useDraft } from '../../state/draft.ts';
import { showResult } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { Popover } from '../../ui/Popover.tsx';

const ABOUT = 'Adapt sends a version of your schema that the API accepts, and converts answers back to your format.';

export function AdaptSwitch(): ReactElement {
  const adapt = useDraft(({ draft }) => draft.adapt);
  return (
    <div className="flex">
      <Toggle checked={adapt} title={ABOUT} onChange={setAdapt}>
        Adapt
      </Toggle>
      <Popover label="About Adapt" align="end" trigger={<Button icon={Info} label="About Adapt" />}>
        {() => (
          <div className="space-y-2 p-3">
            <p>{ABOUT}</p>
            <p className="text-muted">
              Your schema is not edited. Constraints that the API can’t enforce, such as a minimum, are described to the
              model and checked in the answer.
            </p>
          </div>
        )}
      </Popover>
    </div>
  );
}

/** Below the switch, for as long as what is sent may differ from what is in the editor. */
export function AdaptNote(): ReactElement | null {
  if (!useDraft(({ draft }) => draft.adapt)) return null;
  return (
    <p className="shrink-0 border-b bg-canvas px-3 py-1 text-muted text-xs">
      {ABOUT}{' '}
      <button type="button" className="text-accent underline" onClick={() => showResult('adapted')}>
        See what is sent
      </button>
    </p>
  );
}

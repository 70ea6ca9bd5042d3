import { ListChecks } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useDraft } from '../../state/draft.ts';
import { Button, type ButtonProps } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { onDemand } from '../../ui/onDemand.tsx';

const ChecksEditor = onDemand(() => import('./ChecksEditor.tsx'));

/** `json` is the answer on which the editor tries the checks. */
export function ChecksButton({ json, ...button }: ButtonProps & { json?: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const count = useDraft(({ draft }) => draft.checks?.length ?? 0);
  return (
    <>
      <Button icon={ListChecks} aria-haspopup="dialog" onClick={() => setOpen(true)} {...button}>
        {count > 0 ? `Edit checks (${count})` : 'Add a check'}
      </Button>
      {isOpen && (
        <Dialog title="Checks" onClose={() => setOpen(false)}>
          <ChecksEditor json={json} />
        </Dialog>
      )}
    </>
  );
}

import type { ReactElement } from 'react';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import { withoutUnreadPart } from '../../../core/draft/unread.ts';
import { editWithUndo } from '../../state/draft.ts';
import { Button } from '../../ui/Button.tsx';

/** Only the user knows when a part that Import could not read has been dealt with. */
export function DismissUnread({ finding: { schemaId, unreadPart } }: { finding: DraftFinding }): ReactElement | null {
  if (unreadPart === undefined || !schemaId) return null;
  return (
    <Button
      className="mt-0.5 text-accent! text-xs"
      onClick={() => editWithUndo('Dismissed the warning.', (draft) => withoutUnreadPart(draft, schemaId, unreadPart))}
    >
      Dismiss
    </Button>
  );
}

import { useQuery } from '@tanstack/react-query';
import { ChevronDown, Plus, Shapes, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Draft, newDraft } from '../../../core/draft/draft.ts';
import { savedDrafts } from '../../platform/storage/drafts.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { useFolder } from '../../state/folder.ts';
import { deleteDraft, openDraft, openSaved } from '../../state/saved-drafts.ts';
import { openDialog } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/controls.tsx';
import { moment } from '../../ui/format.ts';
import { NameInput } from '../../ui/NameInput.tsx';
import { notifyError } from '../../ui/notices.ts';
import { onDemand } from '../../ui/onDemand.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { Callout } from '../../ui/Tone.tsx';
import { UndoButton } from '../undo/UndoButton.tsx';

const DraftFiles = onDemand(() => import('../draft-file/DraftFiles.tsx'));
const Backup = onDemand(() => import('../backup/Backup.tsx'), { isEssential: true });
const FileList = onDemand(() => import('../folder/FileList.tsx'));

function Drafts({ close }: { close: () => void }): ReactElement {
  const { id, draft, saveProblem, copyTitle } = useDraft();
  const { data = [] } = useQuery({ queryKey: ['drafts'], queryFn: savedDrafts, gcTime: 0 });
  const { name: folder, file } = useFolder();
  const others = data.filter((stored) => stored.id !== id && !(file && stored.file && stored.file.path === file.path));
  const open = (opening: Promise<unknown>): void => {
    opening.catch(notifyError);
    close();
  };
  const showExamples = (): void => {
    close();
    // A dialog returns the focus to where it was, and this menu is about to go.
    document.getElementById('drafts-menu')?.focus();
    openDialog('examples');
  };
  return (
    <>
      <div className="space-y-2 border-b p-3">
        <Field label="Name of this draft">
          {(field) => (
            <NameInput id={field} className="field" value={draft.title} onChange={(title) => editDraft({ title })} />
          )}
        </Field>
        {saveProblem && (
          <Callout tone="error">
            <p>{saveProblem} This draft is not saved.</p>
          </Callout>
        )}
        {copyTitle && (
          <Callout tone="hint">
            <p>
              Another tab had this draft open, so this is a copy. It follows that draft until you edit it here, and is
              then saved as “{copyTitle}”.
            </p>
          </Callout>
        )}
        <div className="flex gap-2">
          <Button
            look="outline"
            icon={Plus}
            onClick={() => open(openDraft(newDraft({ model: draft.model, location: draft.location })))}
          >
            New draft
          </Button>
          <Button look="outline" icon={Shapes} onClick={showExamples}>
            Examples
          </Button>
        </div>
      </div>
      {folder !== undefined && <FileList onOpen={open} />}
      <p className="caption px-3 pt-2">Other drafts in this browser</p>
      <ul className="min-h-14 overflow-auto p-1">
        {others.map((stored) => {
          const { data: saved } = Draft.safeParse(stored.draft);
          return (
            <li key={stored.id} className="flex items-center rounded-md hover:bg-hover">
              <button
                type="button"
                disabled={!saved}
                className="min-w-0 flex-1 px-2 py-1 text-left"
                onClick={() => open(openSaved(stored.id))}
              >
                <span className="block truncate">
                  {saved ? saved.title || 'Untitled' : 'Saved by a newer Formwork'}
                </span>
                <span className="block text-muted text-xs">{moment(stored.savedAt)}</span>
              </button>
              <Button
                icon={Trash2}
                label={`Delete ${saved?.title ?? 'draft'}`}
                onClick={() => deleteDraft(stored.id).catch(notifyError)}
              />
            </li>
          );
        })}
        {others.length === 0 && (
          <li className="px-2 pb-2 text-muted">
            {folder === undefined ? 'None yet. Every draft you edit is saved here.' : 'None.'}
          </li>
        )}
      </ul>
      <div className="px-1 pb-1 empty:hidden">
        <UndoButton />
      </div>
      <DraftFiles close={close} />
      <Backup />
    </>
  );
}

export function DraftMenu(): ReactElement {
  const title = useDraft(({ draft }) => draft.title);
  const isUnsaved = useDraft(({ saveProblem }) => saveProblem !== undefined);
  const isCopy = useDraft(({ copyTitle }) => copyTitle !== undefined);
  const trigger = (
    <Button id="drafts-menu" aria-label={`Drafts: ${title}`} className="max-w-52 shrink! font-medium text-ink!">
      <span className="truncate">{title || 'Untitled'}</span>
      {isCopy && <span className="rounded bg-accent-soft px-1.5 text-accent text-xs">Copy</span>}
      {isUnsaved && (
        <span className="flex items-center gap-1 text-bad">
          <TriangleAlert />
          Not saved
        </span>
      )}
      <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <Popover label="Drafts" trigger={trigger}>
      {(close) => <Drafts close={close} />}
    </Popover>
  );
}

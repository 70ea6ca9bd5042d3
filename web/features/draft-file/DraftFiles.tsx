import { useMutation } from '@tanstack/react-query';
import { FileDown, FolderOpen } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { Button } from '../../ui/Button.tsx';
import { notifyError } from '../../ui/notices.ts';
import { openDraftFiles } from '../import/draft-files.ts';
import { saveAsFiles } from './save.ts';

/** Moves a draft to and from the files that a repository keeps. */
export default function DraftFiles({ close }: { close: () => void }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const saving = useMutation({ mutationFn: saveAsFiles, onError: notifyError });
  const opening = useMutation({ mutationFn: openDraftFiles, onError: notifyError, onSuccess: close });
  return (
    <section aria-label="Draft files" className="space-y-2 border-t p-3">
      <p className="text-muted text-xs">As files, a draft can be kept in git, reviewed, and checked in CI.</p>
      <div className="flex flex-wrap gap-2">
        <Button
          look="outline"
          icon={FileDown}
          aria-busy={saving.isPending}
          onClick={() => saving.isPending || saving.mutate()}
        >
          {saving.isPending ? 'Saving…' : 'Save as files'}
        </Button>
        <Button look="outline" icon={FolderOpen} aria-busy={opening.isPending} onClick={() => picker.current?.click()}>
          {opening.isPending ? 'Opening…' : 'Open files'}
        </Button>
        <input
          ref={picker}
          hidden
          multiple
          type="file"
          aria-label="Draft file and the files that it names"
          onChange={({ target }) => {
            if (target.files?.length) opening.mutate([...target.files]);
            target.value = '';
          }}
        />
      </div>
    </section>
  );
}

import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { isPersistent, otherAddress } from '../../platform/storage/origin.ts';
import { useFolder } from '../../state/folder.ts';
import { Button } from '../../ui/Button.tsx';
import { notifyError } from '../../ui/notices.ts';
import { downloadBackup, loadBackup } from './backup.ts';

/** Says where work is kept, and moves it in and out. */
export default function Backup(): ReactElement {
  const drafts = useFolder(({ name }) => (name === undefined ? 'Drafts' : 'Other drafts'));
  const picker = useRef<HTMLInputElement>(null);
  const { data: isKept } = useQuery({ queryKey: ['is-persistent'], queryFn: isPersistent, gcTime: 0 });
  const saving = useMutation({ mutationFn: downloadBackup, onError: notifyError });
  const loading = useMutation({ mutationFn: loadBackup, onError: notifyError });
  const other = otherAddress();
  return (
    <section aria-label="Where work is kept" className="space-y-2 border-t p-3">
      <p className="text-muted text-xs">
        {drafts}, runs and batches are kept only in this browser, for{' '}
        <span className="font-medium text-ink">{location.host}</span>.{' '}
        {other ? (
          <>
            Work done on another port or at{' '}
            <a href={other.href} className="text-accent underline">
              {other.host}
            </a>{' '}
            stays there.
          </>
        ) : (
          'Work done at another address stays there.'
        )}
        {isKept === false && ' The browser may clear its storage when space runs low.'}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button
          look="outline"
          icon={Download}
          aria-busy={saving.isPending}
          onClick={() => saving.isPending || saving.mutate()}
        >
          {saving.isPending ? 'Preparing…' : 'Save a backup'}
        </Button>
        <Button look="outline" icon={Upload} aria-busy={loading.isPending} onClick={() => picker.current?.click()}>
          {loading.isPending ? 'Loading…' : 'Load a backup'}
        </Button>
        <input
          ref={picker}
          hidden
          type="file"
          aria-label="Backup file"
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) loading.mutate(file);
            target.value = '';
          }}
        />
      </div>
    </section>
  );
}

import { useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { useFolder } from '../../state/folder.ts';
import { listFiles, openFile } from '../../state/folder-drafts.ts';
import { FileActions } from './FileActions.tsx';

export default function FileList({ onOpen }: { onOpen: (opening: Promise<unknown>) => void }): ReactElement {
  const { name, file } = useFolder();
  const { data, error } = useQuery({ queryKey: ['folder'], queryFn: listFiles, refetchInterval: 800 });
  return (
    <>
      <p className="caption truncate px-3 pt-2">Draft files in {name}</p>
      <ul aria-label="Draft files" className="min-h-14 overflow-auto border-b p-1">
        {data?.map(({ path, title }) => (
          <li key={path}>
            <button
              type="button"
              aria-current={path === file?.path}
              className="flex w-full items-center gap-2 rounded-md px-2 py-1 text-left hover:bg-hover"
              onClick={() => onOpen(openFile(path))}
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate">{title || 'Untitled'}</span>
                <span className="block font-mono text-muted text-xs [overflow-wrap:anywhere]">{path}</span>
              </span>
              {path === file?.path && <Check className="text-accent" />}
            </button>
          </li>
        ))}
        {error && <li className="px-2 pb-2 text-bad">{error.message}</li>}
        {data?.length === 0 && <li className="px-2 pb-2 text-muted">None yet. A draft that you edit becomes one.</li>}
      </ul>
      {file?.path && !file.isBlank && <FileActions path={file.path} onOpen={onOpen} />}
    </>
  );
}

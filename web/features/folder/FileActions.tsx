import { Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { DRAFT_FILE_EXTENSION, stemOf } from '../../../core/draft-file/name.ts';
import { deleteFile, renameFile } from '../../state/folder-drafts.ts';
import { Button } from '../../ui/Button.tsx';
import { messageOf } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';

/** Renames or deletes the open draft's file. */
export function FileActions({
  path,
  onOpen,
}: {
  path: string;
  onOpen: (opening: Promise<unknown>) => void;
}): ReactElement {
  const [name, setName] = useState(stemOf(path));
  const [problem, setProblem] = useState<string>();
  return (
    <form
      className="shrink-0 space-y-1 border-b px-3 py-2"
      onSubmit={(event) => {
        event.preventDefault();
        renameFile(name.trim()).catch((error) => setProblem(messageOf(error)));
      }}
    >
      <div className="flex items-center gap-2">
        <input
          aria-label={`File name, without ${DRAFT_FILE_EXTENSION}`}
          className="field min-w-0 font-mono"
          spellCheck={false}
          value={name}
          onChange={({ target }) => {
            setName(target.value);
            setProblem(undefined);
          }}
        />
        <Button look="outline" type="submit">
          Rename file
        </Button>
        <Button
          icon={Trash2}
          label="Delete this draft file"
          onClick={() => confirm(`Delete ${path}? Its schemas, table and attachments stay.`) && onOpen(deleteFile())}
        />
      </div>
      {problem && (
        <p role="alert" className="text-bad">
          <Prose>{problem}</Prose>
        </p>
      )}
    </form>
  );
}

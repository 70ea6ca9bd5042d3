import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Attachment } from '../../../core/export/attachments.ts';
import { bytesOf } from '../../../core/import/bytes.ts';
import { readFile } from '../../platform/storage/files.ts';
import { Button } from '../../ui/Button.tsx';
import { download } from '../../ui/download.ts';
import { notifyError } from '../../ui/notices.ts';

async function save({ name, hash }: Attachment): Promise<void> {
  const content = await readFile(hash);
  if (content === undefined) throw new Error(`The content of \`${name}\` is not here. Attach the file again.`);
  download(name, bytesOf(content), 'application/octet-stream');
}

/** A pasted image is on no disk, so each file that the code reads can be saved under the name that it uses. */
export function Attachments({ attachments }: { attachments: Attachment[] }): ReactElement {
  return (
    <div className="space-y-1">
      <p className="caption">Save beside the code</p>
      <ul aria-label="Files that the code reads" className="divide-y rounded-md border">
        {attachments.map((file) => (
          <li key={file.name} className="flex items-center pr-1 pl-2.5">
            <p className="code min-w-0 flex-1 py-1.5 [overflow-wrap:anywhere]">{file.name}</p>
            <Button icon={Download} label={`Download ${file.name}`} onClick={() => save(file).catch(notifyError)} />
          </li>
        ))}
      </ul>
    </div>
  );
}

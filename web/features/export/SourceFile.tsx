import { Download } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { FILE_SLOT } from '../../../core/api/files.ts';
import type { ExportFile } from '../../../core/export/job.ts';
import { toSend } from '../../platform/storage/files.ts';
import { Button } from '../../ui/Button.tsx';
import { CodeView, colouring, MAX_COLOURED } from '../../ui/CodeView.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { download } from '../../ui/download.ts';
import { linesOf } from '../../ui/Lines.tsx';
import { notifyError } from '../../ui/notices.ts';

const TOKEN =
  /(^ *(?:#|\/\/|\/\*\*).*)|("(?:[^"\\\n]|\\.)*"(?!:))|("(?:[^"\\\n]|\\.)*")|(?<![-.])\b(?:import|from|class|def|const|function|return|if|elif|else|elseif|for|foreach|with|await|new|throw|raise|true|false|null|True|False|None|\d+)\b(?!:\s\w)/gm;

const coloured = colouring(TOKEN, ([, comment, string, key]) =>
  comment ? 'text-muted' : string ? 'text-string' : key ? 'text-key' : 'text-literal',
);

/** Attachments are folded on the screen, and whole in what is copied or saved. */
export const SourceFile = memo(function SourceFile({ name, text }: ExportFile): ReactElement {
  const shown = text.replace(FILE_SLOT, '‹base64 of the attachment›');
  const save = async (): Promise<void> => download(name, await toSend(text), 'application/octet-stream');
  return (
    <div className="rounded-md border">
      <div className="sticky top-0 flex items-center rounded-t-md border-b bg-canvas pr-1 pl-2.5">
        <p className="code flex-1 py-1.5 font-medium">{name}</p>
        <CopyButton text={() => toSend(text)} label={`Copy ${name}`} />
        <Button icon={Download} label={`Download ${name}`} onClick={() => save().catch(notifyError)} />
      </div>
      <div className="p-2.5">
        {name.endsWith('.json') || shown.length > MAX_COLOURED ? (
          <CodeView label={name} text={shown} />
        ) : (
          <figure aria-label={name}>
            <pre className="code whitespace-pre-wrap [overflow-wrap:anywhere]">{linesOf(shown, coloured)}</pre>
          </figure>
        )}
      </div>
    </div>
  );
});

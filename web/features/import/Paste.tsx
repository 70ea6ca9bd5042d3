import { FileText, FolderOpen, X } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { byteLength } from '../../../core/limits.ts';
import { type Source, sourceOf } from '../../state/import.ts';
import { Button } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/controls.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { fileSize } from '../../ui/format.ts';
import { opensAsDraft } from './drop.ts';

/** A text area lays out all its text at once, which past this would freeze the page. */
const MAX_SHOWN = 300_000;

export function Paste({ source, onChange }: { source: Source; onChange: (source: Source) => void }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { text, fileName, files } = source;
  return (
    <>
      {text.length > MAX_SHOWN ? (
        <div className="flex flex-1 rounded-md border">
          <Empty icon={FileText} title={fileName ?? 'Pasted text'}>
            <p>{fileSize(byteLength(text))}, too long to edit here.</p>
          </Empty>
        </div>
      ) : (
        <textarea
          data-autofocus
          aria-label="Text to import"
          placeholder="Paste here, or drop a file along with any files it imports."
          spellCheck={false}
          className="field code min-h-36 flex-1 resize-none"
          value={text}
          onChange={({ target }) => onChange({ text: target.value, ...(files && { files, fileName }) })}
          onPaste={(event) => {
            const pasted = event.clipboardData.getData('text/plain');
            if (pasted.length <= MAX_SHOWN) return;
            event.preventDefault();
            onChange({ text: pasted });
          }}
        />
      )}
      {files && (
        <SelectField
          label={`Start from (${Object.keys(files).length} files)`}
          value={fileName ?? ''}
          options={Object.keys(files).map((name) => [name, name])}
          onChange={(name) => onChange({ text: files[name] ?? '', fileName: name, files })}
        />
      )}
      <div className="flex items-center gap-2">
        <Button look="outline" icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <span className="min-w-0 flex-1 truncate text-muted">{!files && fileName}</span>
        {text && (
          <Button icon={X} onClick={() => onChange({ text: '' })}>
            Clear
          </Button>
        )}
        <input
          ref={picker}
          hidden
          type="file"
          multiple
          aria-label="File to import"
          onChange={async ({ target }) => {
            const picked = [...(target.files ?? [])];
            if (picked.length > 0 && !opensAsDraft(picked)) onChange(await sourceOf(picked));
            target.value = '';
          }}
        />
      </div>
    </>
  );
}

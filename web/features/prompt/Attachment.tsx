import { FileText, Image, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { PDF_TYPE } from '../../../core/api/files.ts';
import type { FileRef } from '../../../core/draft/draft.ts';
import { pluralize } from '../../../core/wording.ts';
import { readFile } from '../../platform/storage/files.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { fileSize } from '../../ui/format.ts';
import { onDemand } from '../../ui/onDemand.tsx';

type Thumbnail = { image?: string; pageCount?: number; problem?: string };

const THUMBNAIL_WIDTH = 96;
const InputView = onDemand(async () => ({ default: (await import('../document/InputView.tsx')).InputView }));

async function thumbnailOf(hash: string, mediaType: string): Promise<Thumbnail> {
  const { imageUrl, pageImage } = await import('../../platform/pdf/image.ts');
  return mediaType === PDF_TYPE
    ? pageImage(hash, readFile, 0, [], { width: THUMBNAIL_WIDTH })
    : { image: await imageUrl(hash, mediaType, readFile) };
}

export function Attachment({ file, onRemove }: { file: FileRef; onRemove: () => void }): ReactElement {
  const { hash, name, mediaType, size } = file;
  const [{ image, pageCount, problem }, setThumbnail] = useState<Thumbnail>({});
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    thumbnailOf(hash, mediaType).then(setThumbnail, (error: Error) => setThumbnail({ problem: error.message }));
  }, [hash, mediaType]);
  const Icon = mediaType === PDF_TYPE ? FileText : Image;
  return (
    <li className="flex items-center rounded bg-canvas pr-1 text-xs">
      <button
        type="button"
        aria-label={`Preview ${name}`}
        className="flex min-w-0 flex-1 items-center gap-2 rounded p-1 text-left hover:bg-hover"
        onClick={() => setIsOpen(true)}
      >
        <span className="grid size-10 shrink-0 place-items-center overflow-hidden rounded-sm border bg-surface text-muted">
          {image ? <img src={image} alt="" decoding="async" className="size-10 object-cover object-top" /> : <Icon />}
        </span>
        <span className="min-w-0">
          <span className="block truncate font-medium">{name}</span>
          <span className="text-muted">
            {fileSize(size)}
            {pageCount && ` · ${pluralize(pageCount, 'page')}`}
          </span>
          {problem && <span className="block text-warn">{problem}</span>}
        </span>
      </button>
      <Button icon={X} label={`Remove ${name}`} onClick={onRemove} />
      {isOpen && (
        <Dialog wide title="Preview" onClose={() => setIsOpen(false)}>
          <div className="-m-4 flex h-[76vh] flex-col text-sm">
            <InputView parts={[{ kind: 'file', file }]} readFile={readFile} />
          </div>
        </Dialog>
      )}
    </li>
  );
}

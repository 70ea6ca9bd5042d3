import { FileText, Image } from 'lucide-react';
import { type ReactElement, useContext, useMemo } from 'react';
import { PDF_TYPE } from '../../../core/api/files.ts';
import type { FileRef } from '../../../core/draft/draft.ts';
import type { PageImage } from '../../../core/pdf/page.ts';
import { holdPdf } from '../../platform/pdf/documents.ts';
import { imageUrl } from '../../platform/pdf/image.ts';
import type { ReadFile } from '../../platform/pdf/library.ts';
import { pdfTextOf } from '../../platform/pdf/text.ts';
import { useLoaded } from './hooks.ts';
import { groupMarks, type InputMark, SelectionContext } from './marks.ts';
import { Opening } from './Opening.tsx';
import { PAPER, PageMark, Pages } from './Pages.tsx';
import { Note, Part } from './Part.tsx';
import { aspectOf, PdfPage } from './PdfPage.tsx';

type Props = { file: FileRef; marks: InputMark[]; read: ReadFile };

function Unopened({ file, error }: { file: FileRef; error?: Error }): ReactElement {
  return (
    <Part icon={file.mediaType === PDF_TYPE ? FileText : Image} title={file.name}>
      {error ? (
        <Note tone="warning" text={error.message} />
      ) : (
        <p className="p-8 text-center text-muted">
          <Opening />
        </p>
      )}
    </Part>
  );
}

export function ImagePart({ file, read }: Omit<Props, 'marks'>): ReactElement {
  const { value: url, error } = useLoaded(() => imageUrl(file.hash, file.mediaType, read), [file.hash, read]);
  if (!url) return <Unopened file={file} error={error} />;
  return (
    <Pages name={file.name} note={<Note text="An image has no text to search." />}>
      <img src={url} alt={file.name} className={PAPER} />
    </Pages>
  );
}

function TextNote({ file, read }: Omit<Props, 'marks'>): ReactElement | null {
  const { value: text } = useLoaded(() => pdfTextOf(file.hash, read), [file.hash, read]);
  if (!text) return null;
  if ('error' in text) return <Note tone="warning" text={text.error} />;
  if (!text.pages.some(Boolean)) return <Note text="This PDF has no text to search." />;
  return text.hasScannedPages ? <Note text="Some pages of this PDF are scans, with no text to search." /> : null;
}

export function PdfPart({ file, marks, read }: Props): ReactElement {
  const { selected } = useContext(SelectionContext);
  const byPage = useMemo(() => groupMarks(marks, ({ page }) => page ?? 0), [marks]);
  const { value, error } = useLoaded(
    async (signal) => {
      const held = holdPdf(file.hash, read);
      signal.addEventListener('abort', held.release);
      const pdf = await held.pdf;
      return { pdf, aspect: aspectOf(await pdf.getPage(1)) };
    },
    [file.hash, read],
  );
  if (!value) return <Unopened file={file} error={error} />;
  const selectedPage = selected && marks.includes(selected) ? selected.place.page : undefined;
  const indexes = [...Array(value.pdf.numPages).keys()];
  return (
    <Pages name={file.name} pageCount={indexes.length} note={<TextNote file={file} read={read} />}>
      {indexes.map((index) => (
        <PdfPage
          key={index}
          pdf={value.pdf}
          index={index}
          usualAspect={value.aspect}
          marks={byPage.get(index)}
          holdsSelected={index === selectedPage}
        />
      ))}
    </Pages>
  );
}

/** A PDF as the offline page carries it. */
export function PageImagesPart({ file, marks, images }: Omit<Props, 'read'> & { images: PageImage[] }): ReactElement {
  const byPage = useMemo(() => groupMarks(marks, ({ page }) => page ?? 0), [marks]);
  const { selected, reveal } = useContext(SelectionContext);
  const selectedPage = selected && marks.includes(selected) ? selected.place.page : undefined;
  const isLeftOut = selectedPage !== undefined && !images.some(({ page }) => page === selectedPage);
  const pageCount = images[0]?.pageCount ?? 0;
  const held = `This copy includes ${images.length} of the ${pageCount} pages.`;
  const note = images.length < pageCount && (
    <div ref={isLeftOut ? reveal : undefined} className="-mb-3">
      <Note text={isLeftOut ? `Page ${selectedPage + 1} is not included. ${held}` : held} />
    </div>
  );
  return (
    <Pages name={file.name} pageCount={pageCount} note={note}>
      {images.map(({ page, width, height, image, ranges }) => (
        <div key={page} data-page={page + 1} className={PAPER} style={{ aspectRatio: width / height }}>
          <img src={image} alt={`Page ${page + 1}`} loading="lazy" className="absolute size-full" />
          {byPage.get(page)?.map((mark) => {
            const range = ranges.find(({ start, end }) => start === mark.place.start && end === mark.place.end);
            return range && <PageMark key={mark.id} mark={mark} boxes={range.boxes} />;
          })}
        </div>
      ))}
    </Pages>
  );
}

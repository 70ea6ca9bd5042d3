import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { memo, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { readPageText } from '../../../core/pdf/runs.ts';
import { boxesOnPage, drawPage } from '../../platform/pdf/draw.ts';
import { useIsNear, useLoaded } from './hooks.ts';
import type { InputMark } from './marks.ts';
import { PAPER, PageMark } from './Pages.tsx';

/** While a pane is dragged wider, the old drawing is stretched. */
const REDRAW_DELAY_MS = 120;

export function aspectOf(page: PDFPageProxy): number {
  const { width, height } = page.getViewport({ scale: 1 });
  return width / height;
}

function Drawing({ page }: { page: PDFPageProxy }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const element = ref.current as HTMLDivElement;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const measure = (): void => setWidth(Math.round(element.clientWidth * devicePixelRatio));
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(measure, REDRAW_DELAY_MS);
    });
    measure();
    observer.observe(element);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
      page.cleanup();
    };
  }, [page]);
  const { error } = useLoaded(
    async (signal) => {
      const canvas = width > 0 && (await drawPage(page, width, signal));
      if (canvas && !signal.aborted) ref.current?.replaceChildren(canvas);
    },
    [page, width],
  );
  return (
    <>
      <div ref={ref} role="img" aria-label={`Page ${page.pageNumber}`} className="absolute inset-0 *:size-full" />
      {error && <Failed />}
    </>
  );
}

const Failed = (): ReactElement => (
  <p className="absolute inset-0 grid place-items-center text-[#5b6372]">This page could not be drawn.</p>
);

function TextLayer({ page, marks = [] }: { page: PDFPageProxy; marks?: InputMark[] }): ReactElement {
  const { value: text } = useLoaded(() => readPageText(page), [page]);
  const placed = useMemo(
    () => text && marks.map((mark) => ({ mark, boxes: boxesOnPage(text, mark.place) })),
    [text, marks],
  );
  return (
    <>
      <p className="sr-only">{text?.text}</p>
      {placed?.map(({ mark, boxes }) => (
        <PageMark key={mark.id} mark={mark} boxes={boxes} quote={text?.text.slice(mark.place.start, mark.place.end)} />
      ))}
    </>
  );
}

type Props = { pdf: PDFDocumentProxy; index: number; usualAspect: number; marks?: InputMark[]; holdsSelected: boolean };

/** Empty paper until it comes near the view. */
export const PdfPage = memo(function PdfPage({ pdf, index, usualAspect, marks, holdsSelected }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const isShown = useIsNear(ref) || holdsSelected;
  const [page, setPage] = useState<PDFPageProxy | 'failed'>();
  useEffect(() => {
    if (isShown) pdf.getPage(index + 1).then(setPage, () => setPage('failed'));
  }, [pdf, index, isShown]);
  const isLoaded = typeof page === 'object';
  return (
    <div
      ref={ref}
      data-page={index + 1}
      className={PAPER}
      style={{ aspectRatio: isLoaded ? aspectOf(page) : usualAspect }}
    >
      {page === 'failed' && <Failed />}
      {isShown && isLoaded && (
        <>
          <Drawing page={page} />
          <TextLayer page={page} marks={marks} />
        </>
      )}
    </div>
  );
});

import { type ReactElement, use, useMemo } from 'react';
import { PDF_TYPE } from '../../../../core/api/files.ts';
import type { FileRef } from '../../../../core/draft/draft.ts';
import type { PageImage } from '../../../../core/pdf/page.ts';
import { listed } from '../../../../core/report/words.ts';
import { imageUrl, pageImage } from '../../../platform/pdf/image.ts';
import { useLoaded } from '../../document/hooks.ts';
import { groupMarks, type InputMark, SelectionContext } from '../../document/marks.ts';
import { Opening } from '../../document/Opening.tsx';
import { PAPER, PageMark } from '../../document/Pages.tsx';
import { TextPart } from '../../document/TextPart.tsx';
import { type SourcesState, useSources } from '../../sources/context.ts';
import { InputPanel } from '../../sources/InputPanel.tsx';
import type { Tracer } from '../../sources/tracer.ts';
import { placesOf } from '../../sources/values.ts';
import { IsShown } from '../Deck.tsx';
import { PANEL } from '../Input.tsx';

const MAX_PAGES = 6;
const NO_MARKS: InputMark[] = [];

type Picture = Pick<PageImage, 'image' | 'ranges'> &
  Partial<Pick<PageImage, 'page' | 'pageCount' | 'width' | 'height'>>;

/** The pages that hold a mark, or else the first. They are images, since a canvas is drawn too late for print. */
async function picturesOf(file: FileRef, marks: InputMark[], files: Tracer['files']): Promise<Picture[]> {
  const { readFile = async () => undefined, pageImages } = files;
  if (file.mediaType !== PDF_TYPE) return [{ image: await imageUrl(file.hash, file.mediaType, readFile), ranges: [] }];
  const byPage = groupMarks(marks, ({ page }) => page ?? 0);
  const carried = pageImages?.[file.hash];
  if (carried?.length) {
    const marked = carried.filter(({ page }) => byPage.has(page));
    return marked.length > 0 ? marked.slice(0, MAX_PAGES) : carried.slice(0, 1);
  }
  const pictures: Picture[] = [];
  for (const page of byPage.size > 0 ? [...byPage.keys()].sort((a, b) => a - b).slice(0, MAX_PAGES) : [0])
    pictures.push(await pageImage(file.hash, readFile, page, byPage.get(page)?.map(({ place }) => place) ?? []));
  return pictures;
}

type DocumentProps = { file: FileRef; marks: InputMark[]; sources: SourcesState };

function MarkedDocument({ file, marks, sources: { files, isPending } }: DocumentProps): ReactElement {
  const isShown = use(IsShown);
  const { value: pictures, error } = useLoaded(
    async () => (isPending ? undefined : picturesOf(file, marks, files)),
    [file.hash, marks, files, isPending],
  );
  const pageCount = pictures?.[0]?.pageCount ?? 1;
  const numbers = pictures?.map(({ page = 0 }) => String(page + 1)) ?? [];
  return (
    <figure aria-busy={!pictures && !error} className="space-y-2">
      {pictures?.map(({ page = 0, image, width, height, ranges }) => (
        <div
          key={page}
          data-page={isShown ? page + 1 : undefined}
          className={`${PAPER} break-inside-avoid print:border`}
        >
          <img src={image} width={width} height={height} alt={`Page ${page + 1} of ${file.name}`} className="w-full" />
          {(isShown ? marks : []).map((mark) => {
            const { start, end } = mark.place;
            const range = mark.place.page === page && ranges.find((each) => each.start === start && each.end === end);
            return range && <PageMark key={mark.id} mark={mark} boxes={range.boxes} />;
          })}
        </div>
      ))}
      {isShown && !pictures && (
        <p className="rounded-xl border bg-surface p-10 text-center text-muted">{error?.message ?? <Opening />}</p>
      )}
      {isShown && (
        <figcaption className="text-muted text-sm print:text-[10px]">
          <bdi>{file.name}</bdi>
          {pictures && pageCount > 1 && `, page${numbers.length > 1 ? 's' : ''} ${listed(numbers)} of ${pageCount}`}
        </figcaption>
      )}
    </figure>
  );
}

function MarkedInput({ title, sources }: { title: string; sources: SourcesState }): ReactElement {
  const { parts, values, isOpen, open } = sources;
  const isShown = use(IsShown);
  const marks = useMemo(() => {
    const all = [...values.values()].flatMap((value): InputMark[] => {
      const place = placesOf(value)[value.chosen];
      return place ? [{ id: value.id, place, isClose: value.status === 'close', label: value.text }] : [];
    });
    return groupMarks(all, ({ part }) => part);
  }, [values]);
  const hasFiles = parts.some(({ kind }) => kind === 'file');
  return (
    <section
      aria-label="Input"
      className={`min-w-0 space-y-3 print:space-y-2 ${isOpen ? 'lg:not-print:sticky lg:top-4' : ''}`}
    >
      {isShown && (
        <h2 className="flex min-h-7 items-center font-semibold text-muted text-sm uppercase tracking-wider print:min-h-5 print:text-[9px]">
          {title}
        </h2>
      )}
      {isShown && isOpen && <InputPanel sources={sources} className={PANEL} />}
      <div className={`@container space-y-4 ${isOpen ? 'lg:not-print:hidden' : ''}`}>
        <SelectionContext value={{ onSelect: open, reveal: () => {} }}>
          {parts.map((part, index) => {
            const own = marks.get(index) ?? NO_MARKS;
            if (part.kind === 'file')
              return <MarkedDocument key={index} file={part.file} marks={own} sources={sources} />;
            // Instructions are no part of the document, unless a value came from them.
            const isDocument = part.kind === 'text' && (own.length > 0 || (!hasFiles && part.role !== 'system'));
            return (
              isShown &&
              isDocument && (
                <div key={index} className="@container overflow-clip rounded-xl border border-b-0 print:text-[11px]">
                  <TextPart speaker={part.role} text={part.text} marks={own} />
                </div>
              )
            );
          })}
        </SelectionContext>
        {isShown && !parts.some(({ kind }) => kind !== 'opaque') && (
          <p className="text-muted">There is no input to show.</p>
        )}
      </div>
    </section>
  );
}

/** An example's document with its sources marked. Choosing a value or a mark opens the whole input in its place. */
export function ExampleInput({ title }: { title: string }): ReactElement | null {
  const sources = useSources();
  return sources ? <MarkedInput title={title} sources={sources} /> : null;
}

import { ChevronDown, ChevronUp, Paperclip } from 'lucide-react';
import { type ReactElement, useCallback, useMemo } from 'react';
import { PDF_TYPE } from '../../../core/api/files.ts';
import type { PageImage } from '../../../core/pdf/page.ts';
import type { InputPart } from '../../../core/sources/input.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';
import type { ReadFile } from '../../platform/pdf/library.ts';
import { Button } from '../../ui/Button.tsx';
import { ImagePart, PageImagesPart, PdfPart } from './FilePart.tsx';
import { groupMarks, type InputMark, inDocumentOrder, SelectionContext } from './marks.ts';
import { Note, Part } from './Part.tsx';
import { keepInView } from './reveal.ts';
import { TextPart } from './TextPart.tsx';

export type { InputMark };

type Props = {
  parts: InputPart[];
  marks?: InputMark[];
  selected?: string;
  onSelect?: (id: string) => void;
  readFile?: ReadFile;
  /** By the PDF's hash. They are shown in place of the file. */
  pageImages?: Record<string, PageImage[]>;
  className?: string;
};

const NO_MARKS: InputMark[] = [];
const readNothing: ReadFile = async () => undefined;

/** Instructions longer than this would push the document out of view, so they follow it. */
const MAX_LEADING_PROMPT = 600;

function inReadingOrder(parts: InputPart[]): [index: number, part: InputPart][] {
  const isLongPrompt = (part: InputPart): boolean =>
    part.kind === 'text' && part.role === 'system' && part.text.length > MAX_LEADING_PROMPT;
  return [...parts.entries()].sort(([, a], [, b]) => Number(isLongPrompt(a)) - Number(isLongPrompt(b)));
}

function Stepper({
  marks,
  at,
  onSelect,
}: {
  marks: InputMark[];
  at: number;
  onSelect: (id: string) => void;
}): ReactElement {
  const go = (index: number): void => onSelect((marks.at(index % marks.length) as InputMark).id);
  return (
    <div className="flex h-9 shrink-0 items-center border-t bg-surface pr-1 pl-3 text-muted text-xs max-sm:hidden print:hidden">
      <p className="mr-auto truncate tabular-nums">
        {at >= 0 && `${formatNumber(at + 1)} of `}
        {pluralize(marks.length, 'mark')}
      </p>
      <Button icon={ChevronUp} label="Previous highlight" onClick={() => go(Math.max(at, 0) - 1)} />
      <Button icon={ChevronDown} label="Next highlight" onClick={() => go(at + 1)} />
    </div>
  );
}

/** What the model read, with the places of the answer's values marked. It fills a flex column, and scrolls in it. */
export function InputView(props: Props): ReactElement {
  const { parts, marks = NO_MARKS, onSelect, readFile = readNothing, pageImages, className = '' } = props;
  const ordered = useMemo(() => marks.toSorted(inDocumentOrder), [marks]);
  const byPart = useMemo(() => groupMarks(ordered, ({ part }) => part), [ordered]);
  const at = ordered.findIndex(({ id }) => id === props.selected);
  const selected = ordered[at];
  const target = JSON.stringify([selected?.id, selected?.place]);
  // A new function for each place, so that React calls it again.
  const reveal = useCallback((element: HTMLElement | null) => keepInView(element), [target]);
  const selection = useMemo(() => ({ selected, onSelect, reveal }), [selected, onSelect, reveal]);

  const show = (part: InputPart, index: number): ReactElement => {
    const own = byPart.get(index) ?? NO_MARKS;
    if (part.kind === 'text') return <TextPart key={index} speaker={part.role} text={part.text} marks={own} />;
    if (part.kind === 'opaque')
      return (
        <Part key={index} icon={Paperclip} title="Embedded file">
          <Note text="A file that is written into the request itself is not shown or searched." />
        </Part>
      );
    const { file } = part;
    const key = `${index} ${file.hash}`;
    const images = pageImages?.[file.hash];
    if (images?.length) return <PageImagesPart key={key} file={file} marks={own} images={images} />;
    if (file.mediaType === PDF_TYPE) return <PdfPart key={key} file={file} marks={own} read={readFile} />;
    return <ImagePart key={key} file={file} read={readFile} />;
  };
  return (
    <section
      aria-label="Input document"
      className={`isolate flex min-h-0 min-w-0 flex-1 flex-col bg-canvas ${className}`}
    >
      <div
        data-input-scroller
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="@container min-h-0 flex-auto overflow-x-auto overflow-y-scroll"
      >
        <SelectionContext value={selection}>
          {inReadingOrder(parts).map(([index, part]) => show(part, index))}
        </SelectionContext>
        {parts.length === 0 && <p className="p-8 text-center text-muted">There is no input to show.</p>}
      </div>
      {onSelect && ordered.length > 0 && <Stepper marks={ordered} at={at} onSelect={onSelect} />}
    </section>
  );
}

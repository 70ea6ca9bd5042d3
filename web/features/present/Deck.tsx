import { ChevronLeft, ChevronRight, Printer } from 'lucide-react';
import { createContext, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { findModel } from '../../../core/api/models.ts';
import { Button } from '../../ui/Button.tsx';
import { useWindowEvent } from '../../ui/useWindowEvent.ts';
import './paper.css';
import { isLoading, isPrintKey, printWhenReady, useIsOnPaper } from './paper.ts';

export type Slide = {
  id: string;
  title: string;
  subtitle: string;
  content: ReactNode;
  /** In a report, every slide is printed unless it is `never`. One that is `prepared` is mounted early, to load its documents. */
  print?: 'prepared' | 'never';
};

/** False for a slide that is only being prepared for print. */
export const IsShown = createContext(true);

export const modelTitle = (model: string): string => (findModel(model) ? `Claude ${findModel(model)?.name}` : model);

/** Clickers send PageUp and PageDown, which therefore also work while a field has the focus. */
function stepOf({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): number | undefined {
  if (altKey || ctrlKey || metaKey || shiftKey) return undefined;
  const usesArrows = (target as Element).closest('textarea, input, select, [role=tablist]');
  return { PageUp: -1, PageDown: 1, ...(!usesArrows && { ArrowLeft: -1, ArrowRight: 1 }) }[key];
}

type HeadingProps = { slide: Slide; as: 'h1' | 'h2' | 'h3' };

function Heading({ slide: { title, subtitle }, as: Title }: HeadingProps): ReactElement {
  return (
    <div className="min-w-0 space-y-1">
      <Title dir="auto" tabIndex={-1} className="font-semibold text-3xl tracking-tight outline-none print:text-xl">
        {title || 'Untitled'}
      </Title>
      <p className="text-[15px] text-muted print:text-xs">{subtitle}</p>
    </div>
  );
}

type Props = {
  slides: Slide[];
  /** The id of the slide on show. Without it, the first is. */
  current: string | undefined;
  onGo: (id: string) => void;
  isReport: boolean;
  /** It is shown within a dialog. */
  isPreview?: boolean;
  actions?: ReactNode;
  below?: ReactNode;
};

/** The frame of the presentation, in the app, behind a link and in the offline page. */
export function Deck({ slides, current, onGo, isReport, isPreview, actions, below }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const isOnPaper = useIsOnPaper() && isReport;
  const [isPreparing, setPreparing] = useState(false);
  const index = Math.max(
    0,
    slides.findIndex(({ id }) => id === current),
  );
  const shown = slides[index] as Slide;
  function go(step: number): void {
    const next = slides[index + step];
    if (!next) return;
    onGo(next.id);
    if (!isPreview) scrollTo(0, 0);
  }
  useWindowEvent('keydown', (event) => {
    const step = stepOf(event);
    const isOwn = (event.target as Element).closest('dialog') === (ref.current?.closest('dialog') ?? null);
    if (!step || !isOwn || slides.length < 2) return;
    event.preventDefault();
    go(step);
  });
  // The browser would print at once, without the documents that are still loading.
  useWindowEvent('keydown', (event) => {
    if (isPreview || !isPrintKey(event) || !isLoading()) return;
    event.preventDefault();
    void print();
  });
  async function print(): Promise<void> {
    if (isPreparing) return;
    setPreparing(true);
    await printWhenReady();
    setPreparing(false);
  }
  const Frame = isPreview ? 'div' : 'main';
  const word = isReport ? 'slide' : 'run';
  const isDrawn = (slide: Slide): boolean => slide === shown || (isOnPaper && slide.print !== 'never');
  return (
    <Frame
      ref={ref}
      className={`mx-auto max-w-[1320px] space-y-6 px-4 py-6 wrap-break-word md:px-10 print:min-h-0 print:space-y-0 print:p-0 ${isPreview ? '' : 'min-h-dvh min-[1800px]:max-w-[1600px] min-[1800px]:space-y-8 min-[1800px]:py-10'}`}
    >
      <header
        className={`flex flex-wrap items-start justify-between gap-3 ${isOnPaper ? 'print:hidden' : 'print:pb-6'}`}
      >
        <Heading slide={shown} as={isPreview ? 'h3' : 'h1'} />
        <div className="flex flex-wrap items-center gap-2 print:hidden">
          {slides.length > 1 && (
            <nav aria-label={isReport ? 'Slides' : 'Runs'} className="flex items-center gap-1">
              <Button icon={ChevronLeft} label={`Previous ${word}`} disabled={index === 0} onClick={() => go(-1)} />
              <span aria-live="polite" className="text-muted tabular-nums">
                {index + 1} of {slides.length}
              </span>
              <Button icon={ChevronRight} label={`Next ${word}`} disabled={!slides[index + 1]} onClick={() => go(1)} />
            </nav>
          )}
          {!isPreview && (
            <Button icon={Printer} label="Print" aria-pressed={isPreparing || undefined} onClick={print} />
          )}
          {actions}
        </div>
      </header>
      {slides.map(
        (slide, at) =>
          (isDrawn(slide) || (slide.print === 'prepared' && !isPreview)) && (
            <div
              key={slide.id}
              className={`${slide === shown ? '' : 'not-print:hidden'} ${isOnPaper && slide.print === 'never' ? 'print:hidden' : ''} ${isOnPaper && at > 0 ? 'break-before-page' : ''}`}
            >
              {isOnPaper && (
                <div className="mb-4 border-b pb-3 not-print:hidden">
                  <Heading slide={slide} as={at === 0 ? 'h1' : 'h2'} />
                </div>
              )}
              <IsShown value={isDrawn(slide)}>{slide.content}</IsShown>
            </div>
          ),
      )}
      {below}
    </Frame>
  );
}

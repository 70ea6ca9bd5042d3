import { FileText, Image, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactElement, type ReactNode, useContext, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Box } from '../../../core/pdf/page.ts';
import { Button } from '../../ui/Button.tsx';
import { scrollerOf, useSteadyOnResize } from './hooks.ts';
import { type InputMark, markProps, SelectionContext } from './marks.ts';
import { Part } from './Part.tsx';

/** As multiples of the width that fits. */
const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];
const PAGE_TOP = 48;

/** Paper is white in both themes, so its marks have colours of their own. */
export const PAPER = 'relative block w-full bg-[#fff] shadow-[0_0_0_1px_rgb(0_0_0/0.08),0_1px_4px_rgb(0_0_0/0.12)]';
const FOUND = 'border-[#3159d8] bg-[#3159d8]/15 outline-[#3159d8] hover:bg-[#3159d8]/25';
const CLOSE = 'border-dashed border-[#a86200] bg-[#f0a020]/25 outline-[#a86200] outline-dashed hover:bg-[#f0a020]/40';

const percent = (fraction: number): string => `${100 * fraction}%`;

export function PageMark({ mark, boxes, quote }: { mark: InputMark; boxes: Box[]; quote?: string }): ReactElement[] {
  const selection = useContext(SelectionContext);
  const isSelected = mark.id === selection.selected?.id;
  const props = markProps(mark, selection);
  const name = [props.title, quote].filter(Boolean).join(': ') || 'Highlighted text';
  return boxes.map(({ x, y, width, height }, index) => (
    <span
      key={`${x} ${y}`}
      className={`absolute -ml-0.5 box-content px-0.5 cursor-pointer rounded-xs ${mark.isClose ? CLOSE : FOUND} ${isSelected ? 'z-1 outline-2 outline-offset-1' : 'border-b outline-0'}`}
      style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
      {...(index === 0 ? { ...props, 'aria-label': name } : { title: props.title, onClick: props.onClick })}
    />
  ));
}

/** The first page that reaches below the upper third of the view. */
function pageInView(list: HTMLElement, scroller: HTMLElement): number {
  const line = scroller.getBoundingClientRect().top + scroller.clientHeight / 3;
  const pages = [...list.querySelectorAll<HTMLElement>('[data-page]')];
  const page = pages.find((candidate) => candidate.getBoundingClientRect().bottom > line) ?? pages.at(-1);
  return Number(page?.dataset.page ?? 1);
}

function PageNumber({ list, count }: { list: HTMLElement; count: number }): ReactElement {
  const [current, setCurrent] = useState(1);
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    const scroller = scrollerOf(list);
    if (!scroller) return;
    const update = (): void => setCurrent(pageInView(list, scroller));
    update();
    scroller.addEventListener('scroll', update, { passive: true });
    return () => scroller.removeEventListener('scroll', update);
  }, [list]);
  const go = (): void => {
    setTyped(undefined);
    if (!typed || !/^\d+$/.test(typed.trim())) return;
    const pages = [...list.querySelectorAll<HTMLElement>('[data-page]')];
    const page = pages.find(({ dataset }) => Number(dataset.page) >= Number(typed)) ?? pages.at(-1);
    const scroller = scrollerOf(list);
    if (page && scroller)
      scroller.scrollTop += page.getBoundingClientRect().top - scroller.getBoundingClientRect().top - PAGE_TOP;
  };
  return (
    <span className="mr-1 flex shrink-0 items-center gap-1 tabular-nums">
      <input
        aria-label="Page"
        inputMode="numeric"
        className="h-6 w-9 rounded border border-edge bg-surface text-center text-ink"
        value={typed ?? current}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={go}
        onKeyDown={(event) => {
          if (event.key === 'Enter') go();
          if (event.key !== 'Escape' || typed === undefined) return;
          event.preventDefault();
          event.stopPropagation();
          setTyped(undefined);
        }}
      />
      of {count}
    </span>
  );
}

type Props = { name: string; pageCount?: number; note?: ReactNode; children: ReactNode };

/** Pages one below another, with zoom. Each child has its number in `data-page`. An image has no `pageCount`. */
export function Pages({ name, pageCount, note, children }: Props): ReactElement {
  const [list, setList] = useState<HTMLDivElement | null>(null);
  const [zoom, setZoom] = useState(1);
  useSteadyOnResize(list);
  /** The point that stays still while zooming: where it is on the screen, and as fractions of the list. */
  const pivot = useRef<{ x: number; y: number; across: number; down: number }>(undefined);
  const zoomTo = (next = zoom): void => {
    const view = scrollerOf(list)?.getBoundingClientRect();
    if (!list || !view || next === zoom) return;
    const pages = list.getBoundingClientRect();
    const mark = list.querySelector('[aria-pressed=true]')?.getBoundingClientRect();
    const isMarkInView = mark && mark.top > view.top && mark.bottom < view.bottom;
    // The mark grows away from the nearer edge, so that it stays in view.
    const markEdge = mark && (mark.left - view.left < view.right - mark.right ? mark.left : mark.right);
    const x = (isMarkInView && markEdge) || view.left + view.width / 2;
    const y = isMarkInView ? mark.top : Math.max(view.top, pages.top);
    pivot.current = { x, y, across: (x - pages.left) / pages.width, down: (y - pages.top) / pages.height };
    setZoom(next);
  };
  useLayoutEffect(() => {
    if (!list || !pivot.current) return;
    const { x, y, across, down } = pivot.current;
    const { left, top, width, height } = list.getBoundingClientRect();
    scrollerOf(list)?.scrollBy(left + across * width - x, top + down * height - y);
    pivot.current = undefined;
  });
  const step = ZOOMS.indexOf(zoom);
  const tools = (
    <>
      {list && pageCount !== undefined && pageCount > 1 && <PageNumber list={list} count={pageCount} />}
      <Button icon={ZoomOut} label="Zoom out" aria-disabled={step === 0} onClick={() => zoomTo(ZOOMS[step - 1])} />
      <Button label={`${percent(zoom)}: fit to width`} className="-mx-1.5 w-11 tabular-nums" onClick={() => zoomTo(1)}>
        {percent(zoom)}
      </Button>
      <Button icon={ZoomIn} label="Zoom in" aria-disabled={!ZOOMS[step + 1]} onClick={() => zoomTo(ZOOMS[step + 1])} />
    </>
  );
  return (
    <Part icon={pageCount === undefined ? Image : FileText} title={name} tools={tools} zoom={zoom}>
      {note}
      <div ref={setList} className="mx-auto space-y-3 p-3" style={{ width: `${100 * zoom}cqw` }}>
        {children}
      </div>
    </Part>
  );
}

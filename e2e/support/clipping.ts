import type { Page } from '@playwright/test';

export type TextFault = { kind: 'clipped' | 'split' | 'ambiguous' | 'sideways'; text: string; where: string };

/** Runs in the page, so it can use nothing from outside itself. */
function measure(): TextFault[] {
  /** Only a token this long may be too wide for any container, as a URL or a hash is. */
  const LONG_TOKEN = 28;
  const MIN_BEFORE_ELLIPSIS = 6;
  const SLACK = 1.5;
  // Scripts without spaces break anywhere. Dates, codes and amounts are each one token.
  const TOKEN =
    /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}\p{Sc}_]|(?<=\d)[.,:](?=\d)|(?<=\d)-(?=\d))+/gu;
  const NUMBER = /^[\s\p{Sc}+−-]*(?:[A-Z]{3}\s)?\d[\d\s.,:%\p{Sc}-]*$/u;

  const faults: TextFault[] = [];
  const range = document.createRange();
  const isPrint = matchMedia('print').matches;
  const pageWidth = document.documentElement.clientWidth;
  const report = (kind: TextFault['kind'], text: string, element: Element): void => {
    const region = element.closest('section[aria-label], [role=dialog]')?.getAttribute('aria-label') ?? 'page';
    faults.push({
      kind,
      text: text.trim().slice(0, 60),
      where: `${region}: ${element.localName}.${element.className}`,
    });
  };
  function boxesOf(node: Node, start: number, end: number): DOMRect[] {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0.1);
  }

  /** The boxes that cut off what overflows them. Within one that scrolls, the rest can be reached. */
  type Clip = { element: Element; box: DOMRect; x: boolean; y: boolean; hasEllipsis: boolean };
  function clipsOf(start: Element): Clip[] | 'hidden' {
    const clips: Clip[] = [];
    let [scrollsX, scrollsY] = [false, false];
    for (let element: Element | null = start; element; element = element.parentElement) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, position, display } = getComputedStyle(element);
      if (overflowX !== 'visible' && display !== 'inline' && display !== 'contents') {
        const box = element.getBoundingClientRect();
        if (box.width <= 1 && box.height <= 1) return 'hidden';
        const cuts = (overflow: string): boolean => isPrint || /hidden|clip/.test(overflow);
        const hasEllipsis = textOverflow === 'ellipsis' || webkitLineClamp !== 'none';
        clips.push({ element, box, x: !scrollsX && cuts(overflowX), y: !scrollsY && cuts(overflowY), hasEllipsis });
        scrollsX ||= !cuts(overflowX);
        scrollsY ||= !cuts(overflowY);
      }
      if (position === 'fixed') break;
    }
    const box = new DOMRect(-scrollX, 0, pageWidth, 0);
    return [...clips, { element: document.documentElement, box, x: !scrollsX, y: false, hasEllipsis: false }];
  }
  // A line's box is taller than its letters, so a quarter of it may be outside.
  const isOutside = (text: DOMRect, { box, x, y }: Clip): boolean =>
    (x && (text.left < box.left - SLACK || text.right > box.right + SLACK)) ||
    (y && (text.top < box.top - text.height / 4 || text.bottom > box.bottom + text.height / 4));

  /** The one exception: prose or a name may end in an ellipsis, if hovering shows it whole or a press opens it. */
  const shortened = new Map<string, string>();
  function judgeEllipsis(node: Text, clip: Clip): void {
    const { element } = clip;
    const whole = (element.textContent ?? '').trim();
    let kept = 0;
    while (kept < node.length && !boxesOf(node, kept, kept + 1).some((box) => isOutside(box, clip))) kept++;
    const before = whole.slice(0, Math.max(0, whole.indexOf(node.data.trim()))) + node.data.slice(0, kept);
    const isAvailable =
      element.closest('[title]')?.getAttribute('title')?.includes(whole.slice(0, 40)) ||
      element.closest('button, a, summary, [role=option]');
    if (isPrint || !isAvailable || NUMBER.test(node.data) || before.length < MIN_BEFORE_ELLIPSIS)
      report('clipped', whole, element);
    else if (!/\s/.test(whole)) {
      const key = `${element.className} ${before}`;
      if ((shortened.get(key) ?? whole) !== whole) report('ambiguous', whole, element);
      shortened.set(key, whole);
    }
  }

  function widthAround(start: Element): number {
    let element = start;
    while (element.parentElement && /^(?:inline|contents)/.test(getComputedStyle(element).display))
      element = element.parentElement;
    // A cell or a column is no container: the row around it could have given it room.
    const row = element.closest('tr') ?? element;
    const { paddingLeft, paddingRight } = getComputedStyle(row);
    return row.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const element = node.parentElement;
    // The code editor scrolls by itself, and a PDF's text layer is not seen.
    if (!element || !node.data.trim() || element.closest('.monaco-editor, .monaco-aria-container, textarea, option'))
      continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    if (getComputedStyle(element).color === 'rgba(0, 0, 0, 0)') continue;
    const clips = clipsOf(element);
    if (clips === 'hidden') continue;
    const tokens = [...node.data.matchAll(/\S+/g)];
    const lines = boxesOf(node, 0, node.length);
    const cutBy = clips.find(
      (clip) =>
        lines.some((box) => isOutside(box, clip)) &&
        // Spaces may hang over the edge.
        tokens.some(({ 0: token, index }) =>
          boxesOf(node, index, index + token.length).some((box) => isOutside(box, clip)),
        ),
    );
    if (cutBy?.hasEllipsis) judgeEllipsis(node, cutBy);
    else if (cutBy) report('clipped', node.data, element);
    if (lines.length < 2) continue;
    for (const { 0: token, index } of node.data.matchAll(TOKEN)) {
      const boxes = boxesOf(node, index, index + token.length);
      if (!boxes.some((box) => Math.abs(box.top - (boxes[0]?.top ?? 0)) > box.height / 2)) continue;
      // The word may be one part of a URL, or of base64.
      const start = index - (/[^\s",]*$/.exec(node.data.slice(Math.max(0, index - 300), index))?.[0].length ?? 0);
      const end = index + token.length + node.data.slice(index + token.length).search(/[\s",]|$/);
      const width = boxesOf(node, start, end).reduce((sum, box) => sum + box.width, 0);
      if (end - start < LONG_TOKEN || width < widthAround(element) - SLACK) report('split', token, element);
    }
  }

  // A box for typing scrolls, but nothing shows that a number in it goes on.
  for (const input of document.querySelectorAll<HTMLInputElement>('input, textarea'))
    if (input.checkVisibility() && NUMBER.test(input.value) && input.scrollWidth > input.clientWidth + SLACK)
      report('clipped', input.value, input);
  const { scrollWidth } = document.documentElement;
  if (scrollWidth > pageWidth) report('sideways', `${scrollWidth} pixels in ${pageWidth}`, document.documentElement);
  return faults;
}

/** Measures every visible text of the page for what keeps it from being read. */
export async function textFaults(page: Page): Promise<TextFault[]> {
  await page.evaluate(async () => {
    await document.fonts.ready;
    // Virtual lists draw a frame after they are resized.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return page.evaluate(measure);
}

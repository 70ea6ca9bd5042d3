/** Moves the focus once the page has been drawn again, and a closing dialog has given it back to its opener. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

export const bringIntoView = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

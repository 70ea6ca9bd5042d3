import { useWindowEvent } from '../../ui/useWindowEvent.ts';

const ELSEWHERE = 'textarea, select, input:not([type=checkbox]), [role=textbox], dialog, [role=dialog]';
const REPEATABLE = ['j', 'k', 'arrowup', 'arrowdown'];

/** Runs `actions` by the key's name in lower case. A held key only moves about, and changes nothing twice. */
export function useReviewKeys(actions: Record<string, (() => void) | undefined>): void {
  useWindowEvent('keydown', (event) => {
    const { key, code, target, repeat, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    if (defaultPrevented || ctrlKey || metaKey || altKey || (target as Element).closest(ELSEWHERE)) return;
    // On a keyboard without Latin letters, the key in the letter's place stands for it.
    const name = (/^[ -~]+$/.test(key) ? key : code.replace('Key', '')).toLowerCase();
    const action = actions[name];
    if (!action) return;
    event.preventDefault();
    if (!repeat || REPEATABLE.includes(name)) action();
  });
}

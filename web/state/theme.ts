import { create } from 'zustand';
import { browserStorage } from '../platform/storage/preferences.ts';

const KEY = 'formwork.theme';
const SYSTEM_IS_DARK = '(prefers-color-scheme: dark)';

const isDarkNow = (): boolean =>
  (browserStorage.getItem(KEY) ?? (matchMedia(SYSTEM_IS_DARK).matches ? 'dark' : 'light')) === 'dark';

export const useIsDark = create<boolean>(() => false);

function apply(): void {
  useIsDark.setState(isDarkNow(), true);
  document.documentElement.dataset.theme = isDarkNow() ? 'dark' : 'light';
}

/** Switching to what the system uses goes back to following it. */
export function toggleTheme(): void {
  const dark = !isDarkNow();
  if (dark === matchMedia(SYSTEM_IS_DARK).matches) browserStorage.removeItem(KEY);
  else browserStorage.setItem(KEY, dark ? 'dark' : 'light');
  apply();
}

export function followTheme(): void {
  matchMedia(SYSTEM_IS_DARK).addEventListener('change', apply);
  apply();
}

import { create } from 'zustand';
import { ofBrowser } from '../platform/storage/preferences.ts';

const KEY = 'formwork.theme';
const system = matchMedia('(prefers-color-scheme: dark)');

const isDarkNow = (): boolean => (ofBrowser.getItem(KEY) ?? (system.matches ? 'dark' : 'light')) === 'dark';

export const useIsDark = create<boolean>(isDarkNow);

function apply(): void {
  useIsDark.setState(isDarkNow(), true);
  document.documentElement.dataset.theme = isDarkNow() ? 'dark' : 'light';
}

/** Switching to what the system uses goes back to following it. */
export function toggleTheme(): void {
  const dark = !isDarkNow();
  if (dark === system.matches) ofBrowser.removeItem(KEY);
  else ofBrowser.setItem(KEY, dark ? 'dark' : 'light');
  apply();
}

export function followTheme(): void {
  system.addEventListener('change', apply);
  apply();
}

followTheme();

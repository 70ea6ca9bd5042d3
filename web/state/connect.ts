import { followTheme } from './theme.ts';

/** Makes the stores follow each other and the browser. Called once, at start-up. */
export function connectStores(): void {
  followTheme();
}

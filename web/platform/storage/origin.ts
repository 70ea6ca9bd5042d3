import { notify } from '../../ui/notices.ts';

const OTHER_NAMES: Record<string, string> = { localhost: '127.0.0.1', '127.0.0.1': 'localhost' };

/** This server under its other name, for which the browser keeps a storage of its own. */
export function otherAddress(): URL | undefined {
  const hostname = OTHER_NAMES[location.hostname];
  return hostname ? Object.assign(new URL(location.origin), { hostname }) : undefined;
}

/** The server prints 127.0.0.1, so whoever finds nothing at localhost may have left their work there. */
export function hintAtOtherAddress(): void {
  const other = location.hostname === 'localhost' && otherAddress();
  if (!other) return;
  notify({
    text: `No drafts are saved for ${location.host}. Any that you made at ${other.host} are still there.`,
    action: { label: 'Go there', run: () => location.assign(other) },
  });
}

let isRequested = false;

/** Without it a browser may clear the storage when space runs low. Some ask the user, so it waits for work to keep. */
export function requestPersistence(): void {
  if (isRequested) return;
  isRequested = true;
  navigator.storage?.persist().catch(() => {});
}

export const isPersistent = async (): Promise<boolean> => (await navigator.storage?.persisted()) ?? false;

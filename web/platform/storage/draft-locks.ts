/** Only the tab that holds a draft's lock writes it. Where there are no locks, every tab works on its own copy. */

export type Release = () => void;

/** On a reload, the page that is leaving may hold its lock a moment longer. */
const PATIENCE_MS = 2000;

const lockOf = (id: string): string => `formwork.draft.${id}`;

/** Undefined if another tab has the draft. */
export function claim(id: string, waits = false): Promise<Release | undefined> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(undefined);
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
    const options = waits ? { signal: AbortSignal.timeout(PATIENCE_MS) } : { ifAvailable: true };
    navigator.locks.request(lockOf(id), options, hold).catch(() => resolve(undefined));
  });
}

export async function isClaimed(id: string): Promise<boolean> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some(({ name }) => name === lockOf(id));
}

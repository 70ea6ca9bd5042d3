/** Found in the text, so that it also holds for what a newer release stored. */
export const hashesIn = (value: unknown): string[] => JSON.stringify(value ?? null).match(/\b[0-9a-f]{64}\b/g) ?? [];

/** Keeps every tab from deleting attachments that nothing stored names, until it is released or this tab closes. */
export function holdFiles(hashes: string[]): () => void {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  for (const hash of new Set(hashes))
    navigator.locks?.request(`formwork.file.${hash}`, { mode: 'shared' }, () => released).catch(() => {});
  return release;
}

export const heldFiles = async (): Promise<Set<string>> => new Set(hashesIn(await navigator.locks?.query()));

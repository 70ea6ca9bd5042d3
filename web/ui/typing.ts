/** The commit function of each input that keeps its text until Enter or blur. */
export const pendingCommits = new Set<() => void>();

/** For a shortcut or a reload, neither of which takes the focus out of the box. */
export function commitTyping(): void {
  for (const commit of pendingCommits) commit();
}

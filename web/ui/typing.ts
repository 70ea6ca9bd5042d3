/** How each box that holds back what is typed in it can be made to hand it over. */
export const pendingCommits = new Set<() => void>();

/** For a shortcut or a reload, neither of which takes the focus out of the box. */
export function commitTyping(): void {
  for (const commit of pendingCommits) commit();
}

addEventListener('beforeunload', commitTyping);
document.addEventListener('visibilitychange', commitTyping);

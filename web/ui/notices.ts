import { create } from 'zustand';

export type Notice = { text: string; action?: { label: string; run: () => void } };

/** An error has a place of its own, so that a later notice does not hide it. */
export const useNotice = create<{ notice?: Notice; error?: string }>(() => ({}));

const SHOWN_MS = 7000;

export const dismissError = (): void => useNotice.setState({ error: undefined });
/** Dismisses this error and no later one. */
export const withdrawError = (text: string | undefined): void =>
  void (useNotice.getState().error === text && dismissError());
export const dismissNotice = (): void => useNotice.setState({ notice: undefined });

/** Returns a way to withdraw this notice and no later one. */
export function notify(notice: Notice): () => void {
  useNotice.setState({ notice });
  const withdraw = (): void => void (useNotice.getState().notice === notice && dismissNotice());
  setTimeout(withdraw, SHOWN_MS);
  return withdraw;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** It stays until it is dismissed, or the next error comes. */
export function notifyError(error: unknown): void {
  useNotice.setState({ error: messageOf(error) });
}

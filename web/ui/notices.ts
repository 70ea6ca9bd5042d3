import { create } from 'zustand';

export type Notice = { text: string; isError?: boolean; action?: { label: string; run: () => void } };

export const useNotice = create<{ notice?: Notice }>(() => ({}));

const SHOWN_MS = 7000;

export function dismissError(): void {
  if (useNotice.getState().notice?.isError) dismissNotice();
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** Errors stay until they are dismissed. Returns a way to withdraw this notice and no later one. */
export function notify(notice: Notice): () => void {
  useNotice.setState({ notice });
  const withdraw = (): void => void (useNotice.getState().notice === notice && dismissNotice());
  if (!notice.isError) setTimeout(withdraw, SHOWN_MS);
  return withdraw;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function notifyError(error: unknown): void {
  notify({ text: messageOf(error), isError: true });
}

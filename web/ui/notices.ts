import { create } from 'zustand';

export type Notice = { text: string; isError?: boolean; action?: { label: string; run: () => void } };

export const useNotice = create<{ notice?: Notice }>(() => ({}));

const SHOWN_MS = 7000;

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** Errors stay until they are dismissed. */
export function notify(notice: Notice): void {
  useNotice.setState({ notice });
  if (!notice.isError) setTimeout(() => useNotice.getState().notice === notice && dismissNotice(), SHOWN_MS);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function notifyError(error: unknown): void {
  notify({ text: messageOf(error), isError: true });
}

import { useMemo } from 'react';
import { create } from 'zustand';
import { Report } from '../../core/report/report.ts';
import { tabStorage } from '../platform/storage/preferences.ts';
import { useDraft } from './draft.ts';

const keyOf = (draftId: string): string => `formwork.report.${draftId}`;

/** By draft, the reports that came without their batch and so cannot be counted again. */
const useReceived = create<Record<string, Report>>(() => ({}));

/** Gives the open draft this report, for as long as the tab is open. */
export function keepReceivedReport(report: Report): void {
  const { id } = useDraft.getState();
  useReceived.setState({ [id]: report });
  try {
    tabStorage.setItem(keyOf(id), JSON.stringify(report));
  } catch {
    // One that is too large to store lasts until a reload.
  }
}

export function useReceivedReport(): Report | undefined {
  const id = useDraft((state) => state.id);
  const received = useReceived((reports) => reports[id]);
  return useMemo(
    () => received ?? Report.safeParse(JSON.parse(tabStorage.getItem(keyOf(id)) ?? 'null')).data,
    [id, received],
  );
}

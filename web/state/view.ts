import { create } from 'zustand';
import type { Target } from '../../core/api/endpoint.ts';
import type { Scenario } from '../../core/api/scenarios.ts';
import { OUTPUT_ID } from '../../core/draft/schemas.ts';
import type { ExportOptions } from '../../core/export/export.ts';
import type { Range } from '../../core/json/tree.ts';
import { configQuery, queryClient, targetOf, useConfig } from '../platform/config.ts';
import { tabStorage } from '../platform/storage/preferences.ts';

export type Screen = 'editor' | 'cases' | 'present';
export type Pane = 'schema' | 'prompt' | 'result';
export type ResultTab = 'result' | 'raw' | 'request' | 'adapted' | 'code';
export type SchemaView = 'json' | 'fields';
export type AnswerMode = 'tree' | 'table' | 'json';
export type DialogName =
  'fix-all' | 'setup' | 'fit' | 'narrow' | 'commands' | 'history' | 'share' | 'import' | 'examples';

/** What is displayed, as opposed to what the user has written. */
type View = {
  /** The one pane that a narrow window shows. */
  pane: Pane;
  schemaId: string;
  schemaView: SchemaView;
  resultTab: ResultTab;
  answerMode: AnswerMode;
  /** Until the user chooses an API, it follows the target of the runs. */
  exportChoice: Pick<ExportOptions, 'variant'> & Partial<ExportOptions>;
  dialog?: DialogName;
  screen: Screen;
  /** A range that the editor has yet to select. */
  reveal?: Range;
  target?: Target;
  /** What the simulator is told to produce on the next run. */
  simulate?: Scenario;
};

/** Kept for the tab, so that a reload never turns simulated runs into billed ones. */
const TARGET_KEY = 'formwork.target';

export const useView = create<View>(() => ({
  pane: 'schema',
  schemaId: OUTPUT_ID,
  schemaView: 'json',
  resultTab: 'result',
  answerMode: 'tree',
  exportChoice: { variant: 'python' },
  screen: 'editor',
  target: (tabStorage.getItem(TARGET_KEY) ?? undefined) as Target | undefined,
}));

export function chooseTarget(target: Target): void {
  useView.setState({ target });
  tabStorage.setItem(TARGET_KEY, target);
}

/** Each screen has an address of its own, so that Back leaves it and a reload stays in it. */
export function goTo(screen: Screen): void {
  if (screen === useView.getState().screen) return;
  history.pushState(null, '', screen === 'editor' ? '/' : `/${screen}`);
  useView.setState({ screen });
}

export function showScreenInAddress(): void {
  const screen = (['present', 'cases'] as const).find((name) => location.pathname === `/${name}`);
  useView.setState({ screen: screen ?? 'editor' });
}

export const showPane = (pane: Pane): void => useView.setState({ pane });
export const showResult = (resultTab: ResultTab): void => useView.setState({ pane: 'result', resultTab });
export const selectResultTab = (resultTab: ResultTab): void => useView.setState({ resultTab });
export const selectSchema = (schemaId: string): void => useView.setState({ schemaId });
export const selectSchemaView = (schemaView: SchemaView): void => useView.setState({ schemaView });
export const selectAnswerMode = (answerMode: AnswerMode): void => useView.setState({ answerMode });
export const chooseScenario = (simulate: Scenario | undefined): void => useView.setState({ simulate });
export const chooseExport = (change: Partial<ExportOptions>): void =>
  useView.setState(({ exportChoice }) => ({ exportChoice: { ...exportChoice, ...change } }));
export const clearReveal = (): void => useView.setState({ reveal: undefined });
export const openDialog = (dialog: DialogName): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: undefined });

export function reveal({ schemaId, range }: { schemaId?: string; range?: Range }): void {
  useView.setState(
    schemaId
      ? { pane: 'schema', schemaId, ...(range && { reveal: { ...range }, schemaView: 'json' }) }
      : { pane: 'prompt' },
  );
}

export const useTarget = (): Target | undefined =>
  targetOf(
    useConfig(),
    useView(({ target }) => target),
  );

export const currentTarget = (): Target =>
  targetOf(queryClient.getQueryData(configQuery.queryKey), useView.getState().target) ?? 'vertex';

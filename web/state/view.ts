import { create } from 'zustand';
import type { Target } from '../../core/api/endpoint.ts';
import type { Scenario } from '../../core/api/scenarios.ts';
import { OUTPUT_ID } from '../../core/draft/schemas.ts';
import type { Range } from '../../core/json/tree.ts';
import { configQuery, queryClient, targetOf, useConfig } from '../platform/config.ts';
import { ofTab } from '../platform/storage/preferences.ts';
import { focusSoon } from '../ui/focus.ts';
import { dismissError, dismissNotice } from '../ui/notices.ts';
import { useDraft } from './draft.ts';

export type Screen = 'editor' | 'cases' | 'present';
export type Pane = 'schema' | 'prompt' | 'result';
export type ResultTab = 'result' | 'raw' | 'request' | 'adapted' | 'code';
export type DialogName = 'fix-all' | 'setup' | 'narrow' | 'commands' | 'history' | 'share' | 'import';

/** What is on show, as opposed to what the user has written. */
type View = {
  /** The one pane that a narrow window shows. */
  pane: Pane;
  schemaId: string;
  schemaView: 'JSON' | 'Fields';
  resultTab: ResultTab;
  dialog?: DialogName;
  screen: Screen;
  /** A stretch that the editor has yet to select. */
  reveal?: Range;
  target?: Target;
  /** What the simulator is told to produce on the next run. */
  simulate?: Scenario;
};

/** Kept for the tab, so that a reload never turns simulated runs into billed ones. */
const TARGET_KEY = 'formwork.target';

const screenInAddress = (): Screen =>
  (['present', 'cases'] as const).find((name) => location.pathname === `/${name}`) ?? 'editor';

export const useView = create<View>(() => ({
  pane: 'schema',
  schemaId: OUTPUT_ID,
  schemaView: 'JSON',
  resultTab: 'result',
  screen: screenInAddress(),
  target: (ofTab.getItem(TARGET_KEY) ?? undefined) as Target | undefined,
}));

export function chooseTarget(target: Target): void {
  useView.setState({ target });
  ofTab.setItem(TARGET_KEY, target);
}

/** Each screen has an address of its own, so that Back leaves it and a reload stays in it. */
export function goTo(screen: Screen): void {
  if (screen === useView.getState().screen) return;
  history.pushState(null, '', screen === 'editor' ? '/' : `/${screen}`);
  useView.setState({ screen });
}

// An audience has no use for the editor's notices, and the keyboard goes back to where it left.
useView.subscribe(({ screen }, before) => {
  if (screen === before.screen) return;
  if (screen === 'present') {
    dismissNotice();
    dismissError();
  } else if (before.screen === 'present') focusSoon('[aria-label=Present]');
});

addEventListener('popstate', () => useView.setState({ screen: screenInAddress() }));

export const openDialog = (dialog: DialogName): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: undefined });

export function reveal({ schemaId, range }: { schemaId?: string; range?: Range }): void {
  useView.setState(
    schemaId
      ? { pane: 'schema', schemaId, ...(range && { reveal: { ...range }, schemaView: 'JSON' }) }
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

// A draft opens on a schema that it uses.
useDraft.subscribe(({ id, draft }, before) => {
  if (id !== before.id) useView.setState({ schemaId: (!draft.output.enabled && draft.tools[0]?.id) || OUTPUT_ID });
});

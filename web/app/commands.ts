import { newDraft } from '../../core/draft/draft.ts';
import { EXAMPLES } from '../../core/examples/gallery.ts';
import { openExample, openFullExample } from '../features/examples/open.ts';
import { setAdapt } from '../state/adapt.ts';
import { currentDraft } from '../state/draft.ts';
import { runOrStop } from '../state/run.ts';
import { openDraft } from '../state/saved-drafts.ts';
import { toggleTheme } from '../state/theme.ts';
import { addTool } from '../state/tools.ts';
import { undoLatest } from '../state/undo.ts';
import { goTo, openDialog, type ResultTab, reveal, showPane, showResult, useView } from '../state/view.ts';
import { focusSoon } from '../ui/focus.ts';
import { notifyError } from '../ui/notices.ts';
import { commitTyping } from '../ui/typing.ts';
import { useWindowEvent } from '../ui/useWindowEvent.ts';

/** `key` is pressed with Ctrl, or with Cmd on a Mac. */
export type Command = { label: string; key?: string; shift?: boolean; run: () => void };

const inEditor = (run: () => void) => (): void => {
  goTo('editor');
  run();
};

const goToResult = (resultTab: ResultTab): (() => void) =>
  inEditor(() => {
    showResult(resultTab);
    focusSoon('#result-tabs [aria-selected=true]');
  });

export const goToSchema = inEditor(() =>
  reveal({ schemaId: useView.getState().schemaId, range: { start: 0, end: 0 } }),
);

const RUN: Command = { label: 'Run or stop', key: 'Enter', run: inEditor(runOrStop) };

export const UNDO: Command = { label: 'Undo the last removal or fix', key: 'Z', run: undoLatest };

/** The one table behind the shortcuts and the palette. */
export const COMMANDS: Command[] = [
  RUN,
  { label: 'Show all commands', key: 'K', run: () => openDialog('commands') },
  { label: 'Fix all problems', key: 'F', shift: true, run: () => openDialog('fix-all') },
  UNDO,
  { label: 'Go to the schema', run: goToSchema },
  {
    label: 'Go to the prompt',
    run: inEditor(() => {
      showPane('prompt');
      focusSoon('[name="/messages/0"]');
    }),
  },
  { label: 'Show the result', run: goToResult('result') },
  { label: 'Show the raw reply', run: goToResult('raw') },
  { label: 'Show the request', run: goToResult('request') },
  { label: 'Export as code', run: goToResult('code') },
  { label: 'Turn Adapt on or off', run: () => setAdapt(!currentDraft().adapt) },
  { label: 'Import a schema, a request or tools', run: () => openDialog('import') },
  { label: 'Open History', run: () => openDialog('history') },
  { label: 'Share a snapshot', run: () => openDialog('share') },
  { label: 'Go to Editor', run: () => goTo('editor') },
  { label: 'Go to Cases', run: () => goTo('cases') },
  { label: 'Present', run: () => goTo('present') },
  { label: 'Add a tool', run: inEditor(addTool) },
  { label: 'New draft', run: () => void openDraft(newDraft()) },
  {
    label: 'Save this draft as files',
    run: () =>
      void import('../features/draft-file/save.ts').then(({ saveAsFiles }) => saveAsFiles()).catch(notifyError),
  },
  {
    label: 'Download a backup of all work',
    run: () =>
      void import('../features/backup/backup.ts').then(({ downloadBackup }) => downloadBackup()).catch(notifyError),
  },
  { label: 'Check the Vertex setup', run: () => openDialog('setup') },
  { label: 'Switch between light and dark', run: toggleTheme },
  { label: 'Browse the examples', run: () => openDialog('examples') },
  { label: 'Open the full example', run: openFullExample },
  ...EXAMPLES.map(({ id, title }) => ({ label: `Example: ${title}`, run: () => openExample(id) })),
];

function onKeyDown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing || useView.getState().dialog) return;
  const command = COMMANDS.find(
    ({ key, shift = false }) => key?.toLowerCase() === event.key.toLowerCase() && shift === event.shiftKey,
  );
  // Its key depends on where the focus is, which `useUndoKeys` decides.
  if (command === UNDO) return;
  // Away from the editor, a run would be made and billed out of sight. The presentation has the key for its live slide.
  if (!command || (command === RUN && useView.getState().screen !== 'editor')) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  commitTyping();
  // In a form, such as the tool results, running afresh would throw away what was typed there.
  const form = command === RUN && (event.target as Element).closest('form');
  if (form) form.requestSubmit();
  else command.run();
}

/** In the capture phase, so that the editor's own bindings do not take the keys. */
export const useShortcuts = (): void => useWindowEvent('keydown', onKeyDown, { capture: true });

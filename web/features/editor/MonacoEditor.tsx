import { Editor } from '@monaco-editor/react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { schemaText, withSchema } from '../../../core/draft/schemas.ts';
import { editBetween } from '../../../core/json/edits.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { currentDraft, editDraft, useDraft } from '../../state/draft.ts';
import { editorHistory } from '../../state/editor-history.ts';
import { redoInSchema, undoInSchema } from '../../state/editor-undo.ts';
import { useReadOnlySource } from '../../state/folder.ts';
import { useIsDark } from '../../state/theme.ts';
import { clearReveal, useView } from '../../state/view.ts';
import { notify } from '../../ui/notices.ts';
import { showFindings } from './language.ts';
import { monaco, rangeIn, textOf } from './monaco.ts';
import { OPTIONS } from './options.ts';
import type { EditorProps } from './SchemaEditor.tsx';

type CodeEditor = monaco.editor.IStandaloneCodeEditor;

/** Tab indents, which would trap the keyboard. After Escape it moves the focus, until the editor is entered again. */
function letEscapeFreeTab(editor: CodeEditor): void {
  const setFree = (tabFocusMode: boolean): void => {
    if (editor.getOption(monaco.editor.EditorOption.tabFocusMode) !== tabFocusMode)
      editor.updateOptions({ tabFocusMode });
  };
  editor.onKeyDown(({ keyCode }) => keyCode === monaco.KeyCode.Escape && setFree(true));
  editor.onDidChangeModelContent(() => setFree(false));
  editor.onDidBlurEditorText(() => setFree(false));
}

/** Monaco leaves a longer line uncoloured, and wraps all of it again after each key. */
const MAX_LINE_LENGTH = 20_000;

function offerLayout(editor: CodeEditor): void {
  editor.onDidPaste(({ range }) => {
    const model = editor.getModel();
    if (!model || model.getLineLength(range.startLineNumber) < MAX_LINE_LENGTH) return;
    const run = (): void => void editor.getAction('editor.action.formatDocument')?.run();
    notify({ text: 'This schema is on one long line.', action: { label: 'Format', run } });
  });
}

export default function MonacoEditor({
  schemaId,
  label,
  text,
  onReady,
}: EditorProps & { onReady: () => void }): ReactElement {
  const [editor, setEditor] = useState<CodeEditor>();
  const draftId = useDraft(({ id }) => id);
  const isDark = useIsDark();
  const reveal = useView((view) => view.reveal);
  const readOnly = useReadOnlySource(schemaId) !== undefined;
  const options = useMemo(
    () => ({ ...OPTIONS, readOnly, ariaLabel: `${label}. Press Escape, then Tab, to leave the editor.` }),
    [label, readOnly],
  );
  const path = `file:///${draftId}/${schemaId}`;

  // A change from outside, such as a fix, goes in as one edit, and so is one undo step.
  useEffect(() => {
    const model = editor?.getModel();
    if (!model || model.uri.toString() !== path) return;
    if (textOf(model) !== text) {
      const edit = editBetween(textOf(model), text);
      model.pushStackElement();
      model.pushEditOperations(
        editor?.getSelections() ?? null,
        [{ range: rangeIn(model, edit), text: edit.text }],
        () => null,
      );
      model.pushStackElement();
    }
    showFindings(model);
    return useAnalysis.subscribe(() => setTimeout(() => model.isDisposed() || showFindings(model)));
  }, [editor, path, text]);

  useEffect(() => {
    const listener = editor?.onDidChangeModelContent(({ isUndoing, isRedoing }) => {
      const model = editor.getModel();
      if (model?.uri.toString() !== path || textOf(model) === schemaText(currentDraft(), schemaId)) return;
      if (isUndoing) undoInSchema(schemaId, textOf(model));
      else if (isRedoing) redoInSchema(schemaId, textOf(model));
      else editDraft((draft) => withSchema(draft, schemaId, textOf(model)));
    });
    return () => listener?.dispose();
  }, [editor, path, schemaId]);

  // The models of a draft keep its undo history for as long as it is open.
  useEffect(() => {
    for (const model of monaco.editor.getModels())
      if (!model.uri.path.startsWith(`/${draftId}/`) && !model.isAttachedToEditor()) model.dispose();
  }, [draftId]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !reveal) return;
    editor.setSelection(rangeIn(model, reveal));
    editor.revealRangeInCenterIfOutsideViewport(rangeIn(model, reveal));
    editor.focus();
    clearReveal();
  }, [editor, reveal]);

  return (
    <Editor
      path={path}
      defaultLanguage="json"
      defaultValue={text}
      keepCurrentModel
      theme={isDark ? 'formwork-dark' : 'formwork-light'}
      loading={null}
      options={options}
      onMount={(mounted) => {
        letEscapeFreeTab(mounted);
        offerLayout(mounted);
        Object.assign(editorHistory, {
          canUndo: () => mounted.getModel()?.canUndo(),
          undo: () => mounted.getModel()?.undo(),
          redo: () => mounted.getModel()?.redo(),
        });
        setEditor(mounted);
        onReady();
      }}
    />
  );
}

import { Editor } from '@monaco-editor/react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { Finding } from '../../../core/rules/rule.ts';
import { useIsDark } from '../../state/theme.ts';
import { markFindings } from './language.ts';
import { type monaco, rangeIn } from './monaco.ts';
import { OPTIONS } from './options.ts';

type Props = {
  label: string;
  text: string;
  /** Undefined while those of this text are not known. */
  findings?: Finding[];
  /** The finding to select. */
  shown?: Pick<Finding, 'range'>;
  onChange: (text: string) => void;
};

/** An editor for a schema that is not the draft's own. */
export default function VariantEditor({ label, text, findings, shown, onChange }: Props): ReactElement {
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const isDark = useIsDark();
  // Escape closes the dialog around it, so Tab must be the way out.
  const options = useMemo(() => ({ ...OPTIONS, ariaLabel: label, tabFocusMode: true }), [label]);

  useEffect(() => {
    const model = editor?.getModel();
    if (model && findings) markFindings(model, findings);
  }, [editor, findings]);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !shown?.range) return;
    editor.setSelection(rangeIn(model, shown.range));
    editor.revealRangeInCenterIfOutsideViewport(rangeIn(model, shown.range));
    editor.focus();
  }, [editor, shown]);

  return (
    <Editor
      language="json"
      value={text}
      theme={isDark ? 'formwork-dark' : 'formwork-light'}
      loading={null}
      options={options}
      onChange={(changed = '') => onChange(changed)}
      onMount={setEditor}
    />
  );
}

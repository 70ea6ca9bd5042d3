import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import './features.ts';
import type { Range } from '../../../core/json/tree.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Monaco takes no CSS variables, so these repeat the colours of theme.css. */
const PALETTES = {
  light: {
    base: 'vs',
    surface: '#ffffff',
    ink: '#1a1e26',
    muted: '#5b6372',
    line: '#f6f7f9',
    key: '27408f',
    string: '0f6a53',
    literal: '9a4a10',
  },
  dark: {
    base: 'vs-dark',
    surface: '#17191f',
    ink: '#e4e7ed',
    muted: '#9ca4b3',
    line: '#1f222a',
    key: 'a9bfff',
    string: '7fd6b8',
    literal: 'f2b380',
  },
} as const;

for (const [name, { base, surface, ink, muted, line, key, string, literal }] of Object.entries(PALETTES)) {
  const colours = {
    'string.key.json': key,
    'string.value.json': string,
    'number.json': literal,
    'keyword.json': literal,
  };
  monaco.editor.defineTheme(`formwork-${name}`, {
    base,
    inherit: true,
    rules: Object.entries(colours).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': surface,
      'editor.foreground': ink,
      'editor.lineHighlightBackground': line,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': ink,
    },
  });
}

loader.config({ monaco });

const texts = new WeakMap<monaco.editor.ITextModel, { version: number; text: string }>();

/** Joining a long text's lines is costly, and several parts ask for it after each key. */
export function textOf(model: monaco.editor.ITextModel): string {
  const version = model.getVersionId();
  const known = texts.get(model);
  if (known?.version === version) return known.text;
  const text = model.getValue();
  texts.set(model, { version, text });
  return text;
}

export function rangeIn(model: monaco.editor.ITextModel, { start, end }: Range): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export { monaco };

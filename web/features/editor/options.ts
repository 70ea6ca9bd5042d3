import { METRICS } from './metrics.ts';
import type { monaco } from './monaco.ts';

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions & {
  'bracketPairColorization.enabled': boolean;
} = {
  // Each coloured bracket is a decoration, which takes seconds on a long line. Only this spelling reaches the models.
  'bracketPairColorization.enabled': false,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--font-mono'),
  fontSize: METRICS.fontSize,
  lineHeight: METRICS.lineHeight,
  padding: { top: METRICS.paddingTop, bottom: METRICS.paddingTop },
  tabSize: 2,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  // On Linux the last line's number is dimmed by default, to below a readable contrast.
  renderFinalNewline: 'on',
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  occurrencesHighlight: 'off',
  quickSuggestions: { strings: true, other: true },
  unicodeHighlight: { ambiguousCharacters: false },
  colorDecorators: false,
  links: false,
  // The findings come first, in the list and then as squiggles.
  quickSuggestionsDelay: 80,
  unusualLineTerminators: 'off',
};

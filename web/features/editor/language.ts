import { fitLabel, turnFitOn } from '../../state/adapt.ts';
import './json.ts';
import type { DraftFinding } from '../../../core/draft/analyse.ts';
import { schemaText } from '../../../core/draft/schemas.ts';
import { complete, hover } from '../../../core/language/service.ts';
import { withoutBackticks } from '../../../core/wording.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { applyFix, fixLabel } from '../../state/fixes.ts';
import { monaco, rangeIn, textOf } from './monaco.ts';

type Model = monaco.editor.ITextModel;

const { Error: error, Warning: warning, Info: hint } = monaco.MarkerSeverity;
const SEVERITIES = { error, warning, hint };
const FIX_COMMAND = 'formwork.fix';

const schemaIdOf = (model: Model): string => model.uri.path.split('/').at(-1) ?? '';

/** Undefined while the analysis is of another text, whose offsets would be wrong here. */
function findingsOf(model: Model): DraftFinding[] | undefined {
  const { analysis, of } = useAnalysis.getState();
  const id = schemaIdOf(model);
  if (!of || schemaText(of, id) !== textOf(model)) return undefined;
  return analysis?.findings.filter(({ schemaId }) => schemaId === id) ?? [];
}

export function markFindings(model: Model, findings: DraftFinding[]): void {
  const markers = findings.map(({ range = { start: 0, end: 1 }, severity, message, rule }) => ({
    ...rangeIn(model, range),
    severity: SEVERITIES[severity],
    message: withoutBackticks(message),
    code: rule,
  }));
  monaco.editor.setModelMarkers(model, 'formwork', markers);
}

export function showFindings(model: Model): void {
  const findings = findingsOf(model);
  if (findings) markFindings(model, findings);
}

monaco.editor.registerCommand(FIX_COMMAND, (_, finding: DraftFinding) =>
  finding.fit ? turnFitOn(finding.fit) : applyFix(finding),
);

monaco.languages.registerCodeActionProvider('json', {
  provideCodeActions(model, selection) {
    const here = (findingsOf(model) ?? []).filter(({ range }) => {
      const { startLineNumber, endLineNumber } = rangeIn(model, range ?? { start: 0, end: 0 });
      return startLineNumber <= selection.endLineNumber && endLineNumber >= selection.startLineNumber;
    });
    const actions = here.flatMap((finding) => {
      const title = finding.fit ? fitLabel(finding.fit) : finding.fix && fixLabel(finding.fix);
      return title
        ? [
            {
              title,
              kind: 'quickfix',
              isPreferred: finding.fix?.safe,
              command: { id: FIX_COMMAND, title, arguments: [finding] },
            },
          ]
        : [];
    });
    return { actions, dispose() {} };
  },
});

monaco.languages.registerCompletionItemProvider('json', {
  triggerCharacters: ['"'],
  provideCompletionItems(model, position) {
    const { range, completions } = complete(textOf(model), model.getOffsetAt(position));
    const suggestions = completions.map(({ label, snippet, documentation }, index) => ({
      label,
      kind: monaco.languages.CompletionItemKind[documentation ? 'Property' : 'Value'],
      insertText: snippet,
      insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
      documentation: documentation ? { value: documentation } : undefined,
      sortText: String(index).padStart(4, '0'),
      range: rangeIn(model, range),
    }));
    return { suggestions };
  },
});

monaco.languages.registerHoverProvider('json', {
  provideHover(model, position) {
    const found = hover(textOf(model), model.getOffsetAt(position));
    return found && { range: rangeIn(model, found.range), contents: [{ value: found.markdown }] };
  },
});

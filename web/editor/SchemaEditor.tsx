import { lazy, type ReactElement, Suspense, useState } from 'react';
import { useAnalysis } from '../analysis/store.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { colouredJson } from '../ui/CodeView.tsx';
import { METRICS } from './metrics.ts';

const MonacoEditor = lazy(() => import('./MonacoEditor.tsx'));
const LINES_SHOWN = 80;

function PlainText({ text }: { text: string }): ReactElement {
  const lines = text.slice(0, 20_000).split('\n', LINES_SHOWN);
  const { fontSize, lineHeight, gutter, paddingTop } = METRICS;
  return (
    <div
      className="absolute inset-0 z-10 flex overflow-hidden bg-surface font-mono"
      style={{ fontSize, lineHeight: `${lineHeight}px`, paddingTop }}
    >
      <pre aria-hidden className="shrink-0 pr-[26px] text-right text-muted" style={{ width: gutter }}>
        {lines.map((_, index) => index + 1).join('\n')}
      </pre>
      <pre data-testid="plain-schema">{colouredJson(lines.join('\n'))}</pre>
    </div>
  );
}

export type EditorProps = { schemaId: string; label: string; text: string };

/** Monaco loads behind a plain view of the text, and only once the first findings have had the network to themselves. */
export function SchemaEditor(props: EditorProps): ReactElement {
  const [isReady, setReady] = useState(false);
  const hasAnalysed = useAnalysis(({ of }) => of !== undefined);
  return (
    <div className="relative min-h-0 flex-1">
      <Boundary>
        {!isReady && <PlainText text={props.text} />}
        {hasAnalysed && (
          <Suspense>
            <MonacoEditor {...props} onReady={() => setReady(true)} />
          </Suspense>
        )}
      </Boundary>
    </div>
  );
}

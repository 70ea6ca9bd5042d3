import { type ReactElement, useState } from 'react';
import { Boundary } from '../../ui/Boundary.tsx';
import { colouredJson } from '../../ui/CodeView.tsx';
import { Line } from '../../ui/Lines.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { METRICS } from './metrics.ts';

const MonacoEditor = onDemand(() => import('./MonacoEditor.tsx'));
const LINES_SHOWN = 80;

function PlainText({ text }: { text: string }): ReactElement {
  const lines = text
    .slice(0, 20_000)
    .split('\n', LINES_SHOWN)
    .map((line, index) => ({ line, number: index + 1 }));
  const { fontSize, lineHeight, gutter, paddingTop } = METRICS;
  return (
    <div
      data-testid="plain-schema"
      className="absolute inset-0 z-10 overflow-hidden bg-surface pr-3 font-mono"
      style={{ fontSize, lineHeight: `${lineHeight}px`, paddingTop }}
    >
      {lines.map(({ line, number }) => (
        <div key={number} className="flex">
          <span aria-hidden className="shrink-0 pr-[26px] text-right text-muted" style={{ width: gutter }}>
            {number}
          </span>
          <pre className="min-w-0 whitespace-pre-wrap [overflow-wrap:anywhere]">
            <Line text={line} colour={colouredJson} />
          </pre>
        </div>
      ))}
    </div>
  );
}

export type EditorProps = { schemaId: string; label: string; text: string };

/** Monaco loads behind a plain view of the text. */
export function SchemaEditor(props: EditorProps): ReactElement {
  const [isReady, setReady] = useState(false);

  return (
    <div className="relative min-h-0 flex-1">
      <Boundary>
        {!isReady && <PlainText text={props.text} />}

        <MonacoEditor {...props} onReady={() => setReady(true)} />
      </Boundary>
    </div>
  );
}

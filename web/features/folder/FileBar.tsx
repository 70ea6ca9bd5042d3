import { Check, FileText, TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Draft } from '../../../core/draft/draft.ts';
import { useDraft } from '../../state/draft.ts';
import { type Obstacle, type OpenFile, useFolder } from '../../state/folder.ts';
import { saveAsNewFile, saveTableAsCsv } from '../../state/folder-drafts.ts';
import { Button } from '../../ui/Button.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { TONES, type Tone, ToneIcon } from '../../ui/Tone.tsx';
import { Choices, ConflictDialog } from './ConflictDialog.tsx';

const MAX_PROBLEMS = 5;

function Alert({ tone, lines, children }: { tone: Tone; lines: string[]; children?: ReactNode }): ReactElement {
  return (
    <div role="alert" className={`flex flex-wrap items-center gap-2 border-t px-3 py-2 ${TONES[tone].fill}`}>
      <div className="flex min-w-64 flex-1 gap-2">
        <ToneIcon tone={tone} className="mt-[3px]" />
        <div className="min-w-0 [overflow-wrap:anywhere]">
          {lines.map((line) => (
            <p key={line}>
              <Prose>{line}</Prose>
            </p>
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}

function Conflict({ onDisk }: { onDisk: Draft }): ReactElement {
  const [isComparing, setComparing] = useState(false);
  return (
    <>
      <Alert
        tone="warning"
        lines={['This draft changed both here and on disk. Choose one version; the other is kept in this browser.']}
      >
        <Button look="primary" onClick={() => setComparing(true)}>
          Compare
        </Button>
        <Choices />
      </Alert>
      {isComparing && <ConflictDialog onDisk={onDisk} onClose={() => setComparing(false)} />}
    </>
  );
}

function ObstacleAlert({ obstacle, file }: { obstacle: Obstacle; file: OpenFile }): ReactElement {
  const isKept = useDraft(({ saveProblem }) => !file.isSaved && saveProblem === undefined);
  const kept = isKept ? ' Your edits are kept in this browser until they can be saved.' : '';
  switch (obstacle.kind) {
    case 'conflict':
      return <Conflict onDisk={obstacle.onDisk} />;
    case 'failed':
      return <Alert tone="error" lines={[obstacle.message + kept]} />;
    case 'workbook':
      return (
        <Alert
          tone="warning"
          lines={[`The cases come from \`${obstacle.path}\`, and a workbook is never rewritten.${kept}`]}
        >
          <Button look="primary" onClick={saveTableAsCsv}>
            Save the cases as CSV
          </Button>
        </Alert>
      );
    case 'unreadable': {
      const problems = obstacle.problems
        .slice(0, MAX_PROBLEMS)
        .map(({ path, line, message }) => `\`${path}\`${line ? `, line ${line}` : ''}: ${message}`);
      return (
        <Alert tone="error" lines={[...problems, `Nothing is written until this is fixed on disk.${kept}`]}>
          {!file.isBlank && (
            <Button look="outline" onClick={saveAsNewFile}>
              Save as a new file
            </Button>
          )}
        </Alert>
      );
    }
  }
}

function statusOf(file: OpenFile | undefined): string {
  if (!file) return 'Saved as a file once you edit it';
  if (file.obstacle) return file.isSaved ? 'Not in sync' : 'Not saved';
  return file.isSaved ? 'Saved' : 'Saving…';
}

/** Says which file the open draft is, whether it is saved, and what stands in the way. */
export default function FileBar(): ReactElement {
  const { name, file } = useFolder();
  return (
    <section aria-label="Draft file" className="shrink-0 border-b">
      <div className="flex h-7 items-center gap-1.5 bg-canvas px-3 text-muted text-xs">
        <FileText />
        <span className="min-w-0 truncate font-mono">
          {name}/<span className="text-ink">{file?.path}</span>
        </span>
        <span className={`ml-2 flex shrink-0 items-center gap-1 ${file?.obstacle ? 'text-bad' : ''}`}>
          {file?.obstacle ? <TriangleAlert /> : file?.isSaved && <Check />}
          {statusOf(file)}
        </span>
      </div>
      {file?.obstacle && <ObstacleAlert obstacle={file.obstacle} file={file} />}
    </section>
  );
}

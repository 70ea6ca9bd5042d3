import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { Place } from '../../../core/draft/place.ts';
import { marksIn } from '../../../core/reply/explain.ts';
import type { DraftExplanation } from '../../../core/run/explain.ts';
import { placeName } from '../../../core/wording.ts';
import { jobCaller } from '../../platform/workers/jobs.ts';
import { currentDraft } from '../../state/draft.ts';
import { closeDialog, goTo, reveal } from '../../state/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/controls.tsx';
import { notifyError } from '../../ui/notices.ts';
import { Prose } from '../../ui/Prose.tsx';
import { Callout, ToneIcon } from '../../ui/Tone.tsx';
import { Advice } from '../answer/Advice.tsx';
import { toneOf } from '../answer/tone.ts';
import type { ExplainJobs } from './explain.worker.ts';

const inWorker = jobCaller<ExplainJobs>(
  () => new Worker(new URL('./explain.worker.ts', import.meta.url), { type: 'module' }),
);

const MAX_MARKS = 20;

type Explained = DraftExplanation & { isCompared: boolean };

/** Unless the user chooses, the open draft counts only if it has the error: it may be about something else. */
async function explain(text: string, compares: boolean | undefined): Promise<Explained | undefined> {
  const compared = compares === false ? undefined : await inWorker('explainInDraft', text, currentDraft());
  if (compared && (compares || compared.place?.schemaId)) return { ...compared, isCompared: true };
  const alone = await inWorker('explainInDraft', text, undefined);
  return alone && { ...alone, isCompared: false };
}

function show(place: Place): void {
  closeDialog();
  goTo('editor');
  reveal(place);
}

/** The diagnosis of an error or a reply that was pasted. `children` are further buttons. */
export default function Explanation({ text, children }: { text: string; children?: ReactNode }): ReactElement | null {
  const [choice, setChoice] = useState<{ text: string; compares: boolean }>();
  const [explained, setExplained] = useState<Explained>();
  const compares = choice?.text === text ? choice.compares : undefined;
  useEffect(() => {
    let isCurrent = true;
    explain(text, compares).then((next) => isCurrent && setExplained(next), notifyError);
    return () => {
      isCurrent = false;
    };
  }, [text, compares]);
  if (!explained) return null;

  const { diagnosis, status, place, blocked, isCompared } = explained;
  const marks = marksIn(diagnosis);
  return (
    <div className="space-y-3 [overflow-wrap:anywhere]">
      <div>
        <div className="flex min-h-7 items-center gap-2">
          <ToneIcon tone={diagnosis.cause === 'unchecked' ? 'hint' : toneOf(diagnosis)} />
          <p role="status" className="flex-1 font-medium">
            <Prose>{diagnosis.title}</Prose>
          </p>
        </div>
        <p className="text-muted">{status === 200 ? 'A reply' : 'An error'} from the API. Nothing is imported.</p>
      </div>
      <Advice diagnosis={diagnosis} />
      {marks.length > 0 && (
        <ul className="space-y-1">
          {marks.slice(0, MAX_MARKS).map(({ pointer, message }) => (
            <li key={pointer + message}>
              <Prose>{`${placeName(pointer)}: ${message}`}</Prose>
            </li>
          ))}
          {marks.length > MAX_MARKS && <li className="text-muted">and {marks.length - MAX_MARKS} more</li>}
        </ul>
      )}
      {blocked && <Callout tone="warning" text={`The open draft was not compared. ${blocked}`} />}
      <Toggle checked={compares ?? isCompared} onChange={(next) => setChoice({ text, compares: next })}>
        Compare with the open draft
      </Toggle>
      <div className="flex flex-wrap gap-2">
        {place?.schemaId && (
          <Button look="primary" onClick={() => show(place)}>
            Show in the editor
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}

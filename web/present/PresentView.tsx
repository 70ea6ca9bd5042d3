import { useQuery } from '@tanstack/react-query';
import { Play, Square, X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Message } from '../../core/draft/draft.ts';
import { present } from '../app/view.ts';
import { openDraft } from '../draft/persistence.ts';
import { editDraft, useDraft } from '../draft/store.ts';
import { pinnedQuery } from '../history/runs.ts';
import { type Live, runOrStop, useRun } from '../run/store.ts';
import { Button } from '../ui/Button.tsx';
import { Input } from './Input.tsx';
import { Answers, Provenance } from './Outcome.tsx';
import { Recorded } from './Recorded.tsx';
import { Side, Stage } from './Stage.tsx';

function editMessage({ id }: Message, text: string): void {
  editDraft((draft) => ({
    ...draft,
    messages: draft.messages.map((message) => (message.id === id ? { ...message, text } : message)),
  }));
}

function Arriving({ live: { content, reply } }: { live: Live }): ReactElement {
  const draft = useDraft((state) => state.draft);
  const output = content?.json ? { json: content.json.slice(0, 50_000), violations: [], notes: [] } : undefined;
  return (
    <Side title="Answer" isCard aside={<Provenance simulated={reply?.simulated === true} />}>
      <p role="status" className="rounded-lg bg-canvas px-4 py-3 text-[17px] text-muted leading-6">
        The answer is on its way…
      </p>
      <Answers draft={draft} diagnosis={{ output, text: content?.text }} />
    </Side>
  );
}

/** The first slide is the open draft, which can be edited and run. The pinned runs follow it. */
export default function PresentView(): ReactElement {
  const [openedAt] = useState(Date.now);
  const [index, setIndex] = useState(0);
  const { data: pinned = [] } = useQuery(pinnedQuery);
  const draft = useDraft((state) => state.draft);
  const { run, live } = useRun();
  const recorded = pinned[index - 1];
  useEffect(() => {
    const leave = ({ key, target }: KeyboardEvent): void =>
      void (key === 'Escape' && !(target as Element).closest('textarea, dialog') && present(false));
    addEventListener('keydown', leave);
    return () => removeEventListener('keydown', leave);
  }, []);
  const frame = {
    slides: { index, count: pinned.length + 1, onGo: setIndex },
    actions: (
      <Button look="outline" icon={X} onClick={() => present(false)}>
        Back to the editor
      </Button>
    ),
  };
  const large = 'h-10! px-4! text-[15px] print:hidden';

  if (recorded) {
    const goLive = async (): Promise<void> => void ((await openDraft(recorded.draft)) && setIndex(0));
    return (
      <Stage {...frame} title={recorded.name || recorded.draft.title} model={recorded.draft.model}>
        <Input draft={recorded.draft}>
          <Button look="outline" className={large} onClick={goLive}>
            Edit and run live
          </Button>
        </Input>
        <Recorded key={recorded.id} run={recorded} />
      </Stage>
    );
  }
  return (
    <Stage {...frame} title={draft.title} model={draft.model}>
      <Input draft={draft} onEdit={editMessage}>
        <Button look={live ? 'outline' : 'primary'} icon={live ? Square : Play} className={large} onClick={runOrStop}>
          {live ? 'Stop' : 'Run'}
        </Button>
        {run &&
          !live &&
          run.draft.messages !== draft.messages &&
          JSON.stringify(run.draft.messages) !== JSON.stringify(draft.messages) && (
            <p className="text-muted text-sm">The answer shown is to an earlier input.</p>
          )}
      </Input>
      {live ? (
        <Arriving live={live} />
      ) : run ? (
        <Recorded key={run.id} run={run} isFresh={run.at >= openedAt} />
      ) : (
        <Side title="Answer" isCard>
          <p className="py-10 text-center text-muted">Press Run to see the answer.</p>
        </Side>
      )}
    </Stage>
  );
}

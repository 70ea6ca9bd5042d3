import { create } from 'zustand';
import { newId } from '../../core/draft/draft.ts';
import { type Content, contentOf } from '../../core/reply/content.ts';
import type { Diagnosis } from '../../core/reply/diagnosis.ts';
import type { RawReply, Run } from '../../core/run/run.ts';
import { inWorker } from '../analysis/client.ts';
import { useView } from '../app/view.ts';
import { currentDraft, useDraft } from '../draft/store.ts';
import { saveRun } from '../history/runs.ts';
import { dismissError, messageOf, notifyError } from '../ui/notices.ts';
import { call, prepare, type Ready } from './send.ts';

export type Live = { startedAt: number; stop: () => void; reply?: RawReply; content?: Content };

export const useRun = create<{ run?: Run; live?: Live }>(() => ({}));

/** A long answer costs more to show, so it is shown less often. */
const refreshMs = (characters: number): number => 40 + characters / 4000;

async function diagnosisOf(ready: Ready, reply: RawReply): Promise<Diagnosis> {
  return inWorker('readReply', ready, reply).catch((error: unknown) => ({
    kind: 'unknown',
    title: 'The reply could not be read',
    detail: messageOf(error),
    remedy: 'It is kept whole under Raw.',
  }));
}

async function send(live: Live, signal: AbortSignal): Promise<Run> {
  const ready = await prepare(currentDraft());
  const { draft, request, target, url } = ready;
  const { resultTab, simulate } = useView.getState();
  useView.setState({ pane: 'result', resultTab: resultTab === 'raw' ? 'raw' : 'result', simulate: undefined });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reply = await call(
    'run',
    request,
    { ...draft, target, simulate: target === 'simulator' ? simulate : undefined },
    {
      signal,
      onProgress(sofar, assembled) {
        timer ??= setTimeout(() => {
          timer = undefined;
          if (!signal.aborted)
            useRun.setState({
              live: { ...live, reply: { ...sofar }, content: contentOf(assembled, draft.output.enabled) },
            });
        }, refreshMs(sofar.body.length));
      },
    },
  );
  clearTimeout(timer);
  return {
    id: newId(),
    at: live.startedAt,
    draft,
    target,
    url,
    request,
    reply,
    diagnosis: await diagnosisOf(ready, reply),
  };
}

export async function startRun(): Promise<void> {
  if (useRun.getState().live) return;
  const controller = new AbortController();
  const live = { startedAt: Date.now(), stop: () => controller.abort() };
  const draftId = useDraft.getState().id;
  dismissError();
  useRun.setState({ live });
  const run = await send(live, controller.signal).catch(notifyError);
  if (run) void saveRun(run);
  useRun.setState(run && useDraft.getState().id === draftId ? { run, live: undefined } : { live: undefined });
}

export function runOrStop(): void {
  const { live } = useRun.getState();
  if (live) live.stop();
  else void startRun();
}

// A result belongs to its draft.
useDraft.subscribe(({ id }, before) => {
  if (id === before.id) return;
  useRun.getState().live?.stop();
  useRun.setState({ run: undefined });
});
